package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Instance;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.value.Fields;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A copy made by Java serialization answers as the original does. */
public final class FunctionSerialization extends LawCheck<Session<?>> {
    private static final int ENOUGH = 20;
    private static final int REPEATS = 8;

    FunctionSerialization(Session<?> session) {
        super(
                session,
                "gives another result after Java serialization.",
                "Every plan sends the function to its tasks serialized, and transient fields arrive empty.\nSet them in open().");
    }

    @Override
    Verdict verify(Scenario scenario) {
        Object original;
        try {
            original = session.plainOnNew(scenario, Origin.ORIGINAL);
        } catch (FunctionFailure forAnotherLaw) {
            return Verdict.undecided("the original throws, so there is nothing to compare");
        }
        session.newTrace();
        Object copy;
        try {
            copy = session.plainOnNew(scenario, Origin.COPY);
        } catch (FunctionFailure failure) {
            return session.aside(() -> originalWorks(scenario))
                    ? Verdict.crashed(failure)
                    : Verdict.undecided("its answers do not repeat");
        }
        Verdict verdict = judge.agrees(original, "before serialization", copy, scenario);
        boolean comparable =
                verdict.passes()
                        || (verdict.fails()
                                && repeats(scenario, Origin.ORIGINAL, original)
                                && repeats(scenario, Origin.COPY, copy));
        return comparable ? verdict : session.aside(() -> afterCalls(session, scenario));
    }

    private boolean originalWorks(Scenario scenario) {
        try {
            session.plainOnNew(scenario, Origin.ORIGINAL);
            return true;
        } catch (FunctionFailure forAnotherLaw) {
            return false;
        }
    }

    private boolean repeats(Scenario scenario, Origin origin, @Nullable Object answer) {
        Supplier<@Nullable Object> again = () -> session.plainOnNew(scenario, origin);
        // If it claims to be deterministic, a difference is a fault either way.
        boolean isBrief =
                session.budget().hasCostlyInstances()
                        && session.target().subject().isDeterministic();
        return IntStream.range(0, isBrief ? 1 : REPEATS)
                .allMatch(
                        time -> judge.agrees(answer, "", session.aside(again), scenario).passes());
    }

    /** Looks before the copy is closed, since that may clear fields. */
    private <I extends Instance> Verdict afterCalls(Session<I> lives, Scenario scenario) {
        return lives.onNew(
                Origin.COPY,
                copy -> {
                    lives.plain(scenario, copy);
                    return lostField(copy.function());
                });
    }

    /** Where answers cannot be compared, the fields still can. */
    private Verdict lostField(Object copy) {
        Object original = session.target().subject().original();
        for (Field field :
                original.getClass().isInstance(copy) ? Fields.of(original) : List.<Field>of()) {
            if (Fields.read(field, original) != null && Fields.read(field, copy) == null) {
                String why = "the field " + field.getName() + " before serialization";
                return Verdict.wrong(new Verbatim("set"), why, new Verbatim("null"));
            }
        }
        return Verdict.undecided("its answers do not repeat, so copies cannot be compared");
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(4);
    }

    @Override
    int scenarios(int share) {
        return Math.min(share, ENOUGH);
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of();
    }

    @Override
    Options waived(Options options) {
        return options.with(Options.ORIGIN, Origin.ORIGINAL);
    }

    @Override
    boolean ownsItsCrashes() {
        return true;
    }
}
