package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.flink.SqlType;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Arguments are not changed, and buffers that Flink may reuse are not kept. */
final class UntouchedArguments extends LawCheck<Workbench> {
    UntouchedArguments(Workbench bench) {
        super(Law.UNTOUCHED_ARGUMENTS, bench);
    }

    @Override
    void verify(Scenario scenario) {
        if (bench instanceof CallBench) {
            checkUnchanged(
                    scenario, (step, arguments) -> ((CallBench) bench).call(step.row(), arguments));
            return;
        }
        AggregateBench aggregates = (AggregateBench) bench;
        Lane plain = aggregates.lane("accumulator", Storage.OBJECT);
        checkUnchanged(scenario, plain::apply);
        Object expected = plain.value();

        bench.newTrace();
        Lane lane = aggregates.lane("accumulator", Storage.OBJECT);
        for (Step step : scenario.steps()) {
            @Nullable Object[] arguments = bench.signature().toJava(step.row());
            lane.apply(step, arguments);
            for (int i = 0; i < arguments.length; i++) {
                bench.signature().arguments().get(i).reuseBuffers(arguments[i]);
            }
            lane.note("the caller reuses its buffer");
        }
        bench.expectSame(expected, "the result with untouched buffers", lane.value(), scenario);
    }

    /** Looks at the end, since an argument that was kept is changed by a later call. */
    private void checkUnchanged(Scenario scenario, BiConsumer<Step, @Nullable Object[]> call) {
        List<@Nullable Object[]> passed = new ArrayList<>();
        for (Step step : scenario.steps()) {
            @Nullable Object[] arguments = bench.signature().toJava(step.row());
            passed.add(arguments);
            call.accept(step, arguments);
        }
        for (int step = 0; step < passed.size(); step++) {
            for (int i = 0; i < passed.get(step).length; i++) {
                SqlType type = bench.signature().arguments().get(i);
                Object before = type.fromJava(type.toJava(scenario.steps().get(step).row().get(i)));
                Object after = readBack(type, passed.get(step)[i]);
                if (!Objects.equals(before, after)) {
                    throw new Mismatch(
                            before,
                            "argument " + i + " of row " + (step + 1) + " as it was passed",
                            after);
                }
            }
        }
    }

    private static @Nullable Object readBack(SqlType type, @Nullable Object argument) {
        try {
            return type.fromJava(argument);
        } catch (Misfit e) {
            return new Words(String.valueOf(e.getMessage()));
        }
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(12);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                bench.signature().arguments().stream().anyMatch(SqlType::isMutable),
                "no argument is mutable");
    }

    @Override
    String headline() {
        return "keeps or changes an argument.";
    }

    @Override
    String advice() {
        return "Flink does not copy every argument. In batch and with object reuse, others go on using it.\nCopy it before you store or change it.";
    }
}
