package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.function.StreamSubject;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.table.functions.ImperativeAggregateFunction;

/** One signature of a function, with the generator of its scenarios. */
public final class Overload {
    /**
     * More rows than this from one call of a table function mean that an argument was too large.
     */
    private static final int ROW_LIMIT = 1000;

    private final Subject<?> subject;
    private final Signature signature;
    private final ScenarioGenerator generator;
    private final List<Struct> sampleRows;
    private final boolean alone;

    private Overload(Subject<?> subject, Signature signature, boolean alone) {
        this.subject = subject;
        this.signature = signature;
        this.generator = new ScenarioGenerator(subject, signature);
        this.sampleRows = generator.sampleRows();
        this.alone = alone;
    }

    /** Leaves out the overloads that the test's own values do not fit, and tells {@code notes}. */
    public static List<Overload> of(Subject<?> subject, Consumer<String> notes) {
        List<Signature> signatures = subject.overloads();
        int widest =
                signatures.stream()
                        .mapToInt(signature -> signature.arguments().size())
                        .max()
                        .orElse(0);
        Stream.concat(
                        subject.settings().generators.keySet().stream(),
                        subject.settings().constants.keySet().stream())
                .filter(position -> position < 0 || position >= widest)
                .findFirst()
                .ifPresent(
                        position -> {
                            throw new IllegalArgumentException(
                                    subject.name()
                                            + " has no argument "
                                            + position
                                            + ". It takes "
                                            + widest
                                            + ", counted from 0.");
                        });
        List<Overload> overloads = new ArrayList<>();
        List<String> misfits = new ArrayList<>();
        for (Signature signature : signatures) {
            try {
                overloads.add(new Overload(subject, signature, signatures.size() == 1));
            } catch (Misfit e) {
                misfits.add(subject.name() + signature + ": " + e.getMessage());
            }
        }
        if (overloads.isEmpty()) {
            throw new IllegalArgumentException(
                    "The supplied values do not fit " + String.join("; ", misfits));
        }
        misfits.forEach(misfit -> notes.accept("skipped " + misfit));
        return overloads;
    }

    /** The function's name, with the argument types if it has several signatures. */
    public String name() {
        return subject.name() + (alone ? "" : signature);
    }

    public ScenarioGenerator generator() {
        return generator;
    }

    /** Calls the function, so it belongs under a watchdog. */
    public void prepare(Workbench bench) {
        if (bench instanceof AggregateBench) {
            ((AggregateBench) bench).probe(sampleRows);
        }
    }

    public Workbench newBench() {
        boolean aggregates =
                subject instanceof StreamSubject
                        || subject.prototype() instanceof ImperativeAggregateFunction;
        return aggregates
                ? new AggregateBench(Aggregate.of(subject, signature))
                : new CallBench((SqlSubject) subject, signature, ROW_LIMIT);
    }
}
