package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Arguments are not changed, and buffers that Flink may reuse are not kept. */
public final class UntouchedArguments extends LawCheck<Session<?>> {
    UntouchedArguments(Session<?> session) {
        super(
                session,
                "keeps or changes an argument.",
                "Flink does not copy every argument. In batch and with object reuse, others go on using it.\nCopy it before you store or change it.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        return session.match(
                calls ->
                        unchanged(
                                scenario,
                                "eval",
                                (step, arguments) -> calls.call(step.row(), arguments)),
                aggregates -> verify(aggregates, scenario),
                process -> Verdict.undecided("Flink converts each row anew"));
    }

    private Verdict verify(AggregateSession aggregates, Scenario scenario) {
        Accumulation plain = aggregates.accumulation("accumulator", Storage.OBJECT);
        Verdict verdict = unchanged(scenario, "accumulate", plain::apply);
        if (!verdict.passes() || !session.target().subject().isDeterministic()) {
            return verdict;
        }
        Object expected = plain.value();
        session.newTrace();
        Accumulation accumulation = aggregates.accumulation("accumulator", Storage.OBJECT);
        for (Step step : scenario.steps()) {
            @Nullable Object[] arguments = accumulation.arguments(step);
            accumulation.apply(step, arguments);
            for (int i = 0; i < arguments.length; i++) {
                session.signature().arguments().get(i).reuseBuffers(arguments[i]);
            }
            accumulation.note("the caller reuses its buffer");
        }
        return judge.agrees(
                expected, "the result with untouched buffers", accumulation.value(), scenario);
    }

    /** Looks at the end, since an argument that was kept is changed by a later call. */
    private Verdict unchanged(
            Scenario scenario, String method, BiConsumer<Step, @Nullable Object[]> call) {
        List<@Nullable Object[]> passed = new ArrayList<>();
        for (Step step : scenario.steps()) {
            @Nullable Object[] arguments = session.target().arguments(method, step.row());
            passed.add(arguments);
            call.accept(step, arguments);
        }
        for (int step = 0; step < passed.size(); step++) {
            for (int i = 0; i < passed.get(step).length; i++) {
                ConvertedType type = session.signature().arguments().get(i);
                Object before = type.fromJava(type.toJava(scenario.steps().get(step).row().get(i)));
                Object after = readBack(type, passed.get(step)[i]);
                if (!Objects.equals(before, after)) {
                    return Verdict.wrong(
                            before,
                            "argument " + i + " of row " + (step + 1) + " as it was passed",
                            after);
                }
            }
        }
        return Verdict.PASSED;
    }

    private static @Nullable Object readBack(ConvertedType type, @Nullable Object argument) {
        try {
            return type.fromJava(argument);
        } catch (Misfit e) {
            return new Verbatim(String.valueOf(e.getMessage()));
        }
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(12);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                session.signature().arguments().stream().anyMatch(ConvertedType::isMutable),
                "no argument is mutable");
    }
}
