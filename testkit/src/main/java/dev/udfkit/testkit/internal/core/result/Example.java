package dev.udfkit.testkit.internal.core.result;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scenario that a test has written, what it expects of it, and what was seen besides. */
public final class Example {
    /** Stands for the result of an example that only must not fail. */
    public static final Verbatim ANY = new Verbatim("any result");

    private final Scenario scenario;
    private final boolean fails;
    private final @Nullable Object result;
    private @Nullable Throwable thrown;
    private @Nullable Supplier<Metrics> metrics;

    private Example(Scenario scenario, boolean fails, @Nullable Object result) {
        this.scenario = scenario;
        this.fails = fails;
        this.result = result;
    }

    public static Example giving(Scenario scenario, @Nullable Object result) {
        return new Example(scenario, false, result);
    }

    public static Example failing(Scenario scenario) {
        return new Example(scenario, true, null);
    }

    /** It expects some result, whichever. */
    public static Example succeeding(Scenario scenario) {
        return giving(scenario, ANY);
    }

    public Scenario scenario() {
        return scenario;
    }

    public boolean fails() {
        return fails;
    }

    public @Nullable Object result() {
        return result;
    }

    public static Verdict didNotThrow(@Nullable Object actual) {
        return Verdict.wrong(new Verbatim("an exception"), "", actual);
    }

    /** The first exception is the one that the test goes on with. */
    public Verdict threwAsExpected(Throwable exception) {
        thrown = thrown == null ? exception : thrown;
        return Verdict.PASSED;
    }

    public Throwable thrown() {
        return requireNonNull(thrown);
    }

    /** The first pass over the rows is the one whose metrics count. */
    public void offerMetrics(Supplier<Metrics> ofOnePass) {
        metrics = metrics == null ? ofOnePass : metrics;
    }

    public Metrics metrics() {
        Metrics found = requireNonNull(metrics).get();
        metrics = () -> found;
        return found;
    }
}
