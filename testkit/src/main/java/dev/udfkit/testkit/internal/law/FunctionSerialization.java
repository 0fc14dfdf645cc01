package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Instance;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.run.Verdict;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.value.Words;
import java.lang.reflect.Field;
import java.util.List;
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
        return comparable ? verdict : session.aside(() -> lostField(session, scenario));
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
        return session.aside(
                () ->
                        IntStream.range(0, REPEATS)
                                .allMatch(
                                        again ->
                                                judge.agrees(
                                                                answer,
                                                                "",
                                                                session.plainOnNew(
                                                                        scenario, origin),
                                                                scenario)
                                                        .passes()));
    }

    /** Where answers cannot be compared, the fields still can. */
    private static <I extends Instance> Verdict lostField(Session<I> session, Scenario scenario) {
        Object original = session.target().subject().original();
        return session.onNew(
                Origin.COPY,
                copy -> {
                    session.plain(scenario, copy);
                    for (Field field :
                            original.getClass().isInstance(copy.function())
                                    ? Fields.of(original)
                                    : List.<Field>of()) {
                        if (Fields.read(field, original) != null
                                && Fields.read(field, copy.function()) == null) {
                            return Verdict.wrong(
                                    new Words("set"),
                                    "the field " + field.getName() + " before serialization",
                                    new Words("null"));
                        }
                    }
                    return Verdict.undecided(
                            "its answers do not repeat, so copies cannot be compared");
                });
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
