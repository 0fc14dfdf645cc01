package dev.udfkit.testkit.internal.example;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.memory.Watchdog;
import dev.udfkit.testkit.internal.plan.CallHarness;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.ValueText;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One call of a scalar or table function. */
public final class CallExample {
    /** An example that emits more is taken for an endless loop, before it fills the heap. */
    private static final int ROW_LIMIT = 1_000_000;

    private final CallBench bench;
    private final Struct row;

    public CallExample(SqlSubject subject, List<@Nullable Object> literals) {
        Signature signature = subject.signatureFor(List.of(literals));
        bench = new CallBench(subject, signature, ROW_LIMIT);
        row =
                Literals.exact(subject.classLoader())
                        .readRow(
                                Signature.padded(literals, signature.arguments().size()),
                                signature.argumentTypes());
    }

    public Observations returns(@Nullable Object literal) {
        return verify(Expectation.value(bench, literal));
    }

    public Observations emits(List<?> literals) {
        return verify(Expectation.rows(bench, literals));
    }

    /** What the call throws. */
    public Throwable thrown() {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        watched(
                () -> {
                    try {
                        throw report("does not throw.")
                                .fact("but gave", ValueText.of(bench.call(row)))
                                .toError(null);
                    } catch (FunctionFailure failure) {
                        thrown.set(failure.thrown());
                    }
                });
        return requireNonNull(thrown.get());
    }

    private Observations verify(@Nullable Object expected) {
        Observations observations = new Observations();
        if (bench.settings().onCluster) {
            new CallHarness(bench).verify(Collections.singletonMap(row, expected), observations);
            return observations;
        }
        observations.metrics(bench::metrics);
        watched(
                () -> {
                    Object actual = bench.call(row);
                    if (!bench.same(expected, actual)) {
                        Report report = report("gives a wrong result.");
                        new Mismatch(expected, "", actual).addTo(report);
                        throw report.toError(null);
                    }
                });
        return observations;
    }

    private void watched(Runnable work) {
        Watchdog watchdog = new Watchdog(bench.settings().scenarioTimeout());
        watchdog.run(
                () -> {
                    try (bench) {
                        work.run();
                    } catch (FunctionFailure failure) {
                        throw new AssertionError(
                                bench.subject().name() + " " + failure.describe(),
                                failure.thrown());
                    }
                },
                stuck -> report(watchdog.describeTimeout() + ".").toError(stuck));
    }

    private Report report(String predicate) {
        return new Report(bench.subject().name() + " " + predicate).fact("call", "eval" + row);
    }
}
