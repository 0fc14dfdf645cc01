package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.text.Manual;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** One law, bound to the function that it examines. The class has the law's name. */
public abstract class LawCheck<S extends Session<?>> {
    static final String NO_EMIT_VALUE = "it has no emitValue method";

    final S session;
    final Judge judge;
    private final String headline;
    private final String advice;

    /**
     * @param headline completes a sentence that starts with the function's name, for a wrong result
     * @param advice in which of Flink's plans this bites, then the usual fix
     */
    LawCheck(S session, String headline, String advice) {
        this.session = session;
        this.judge = new Judge(session);
        this.headline = headline;
        this.advice = advice;
    }

    /** Lets a {@link FunctionFailure} through. */
    abstract Verdict verify(Scenario scenario);

    Shape shape() {
        return Shape.INSERTS;
    }

    /** Whether a function that refuses all of this law's scenarios is still checked well. */
    boolean mayRefuseAll() {
        return false;
    }

    final String name() {
        return getClass().getSimpleName();
    }

    /** Whether it has nothing to search or to shrink. */
    boolean isOneExperiment() {
        return false;
    }

    /** Whether its pass shows that the function was put to the test on the generated rows. */
    boolean provesItsRows() {
        return scenarios(1000) > 0;
    }

    /** Whether it runs all that the search for inputs has kept, even after a failure. */
    boolean takesEveryKeptInput() {
        return false;
    }

    /** Whether the test has asked for it, so that it must not go without a comparison. */
    boolean isAskedForByName() {
        return false;
    }

    /** Puts a failing verdict into this law's words. */
    public final Finding finding(Verdict verdict) {
        return Finding.of(name(), session.target().name(), verdict, headline);
    }

    /** Adds the usual fix, unless the finding has its own, and the section of the manual. */
    @CanIgnoreReturnValue
    final Finding advised(Finding finding) {
        return finding.note(
                (finding.hasRemedy() ? "" : advice + "\n")
                        + Manual.see("laws.md#" + name().toLowerCase(Locale.ROOT)));
    }

    Optional<String> whyNotApplicable() {
        return Optional.empty();
    }

    /**
     * How many scenarios the law needs, given an even share of the run's. With 0 it runs once, on
     * no rows.
     */
    int scenarios(int share) {
        return share;
    }

    /** How many large groups, or long series of calls, the law takes after its other scenarios. */
    int largeGroups() {
        return 0;
    }

    /** Laws that make this one fail too where they fail. */
    List<Class<?>> buildsOn() {
        return session.target().kind() == FunctionKind.TABLE_AGGREGATE
                        && !((Aggregate) session.target()).hasValue()
                ? List.of(IndependentGroups.class, IncrementalEmit.class)
                : List.of(IndependentGroups.class, Determinism.class, IndependentKeys.class);
    }

    /** Laws that must hold, and not be ignored, for this one to show anything. */
    List<Class<?>> restsOn() {
        return List.of();
    }

    /** Offers a law that runs once so many generated scenarios of its shape. */
    void drawFrom(IntFunction<List<Scenario>> generated) {}

    /** What the other laws assume once this one is broken or ignored. */
    Options waived(Options options) {
        return options;
    }

    /** Whether the law has seen the same rows go well before any crash that it lets through. */
    boolean ownsItsCrashes() {
        return false;
    }

    /** Whether it reads one result, of all the rows. */
    boolean readsOnlyAtTheEnd() {
        return false;
    }

    /** Checks one call on an instance that has just had others. */
    Verdict verifyAfterOthers(Scenario call) {
        return verify(call);
    }

    /**
     * Scenarios close to another trial's, in which this law's fault would show if it caused that.
     */
    List<Scenario> near(Scenario scenario) {
        List<Scenario> near = new ArrayList<>(shape().variantsOf(scenario));
        // A fault that shows on any few rows may by chance not show on these.
        List<Step> ordinary = new ArrayList<>();
        session.samples()
                .forEach(
                        row ->
                                ordinary.add(
                                        new Step(
                                                RowKind.INSERT,
                                                row,
                                                ordinary.size() % Step.PARTS)));
        for (int end = Step.PARTS; end <= ordinary.size(); end += Step.PARTS) {
            near.addAll(shape().variantsOf(new Scenario(ordinary.subList(end - Step.PARTS, end))));
        }
        return near;
    }

    /** The scenarios that suit a plain run. */
    final Shape plainShape() {
        Shape any = Shape.INSERTS.withAnyNumbers();
        return session.takesGroups() ? any : any.upTo(longestPlainRun());
    }

    final int longestPlainRun() {
        return session.isAsync() ? CallSession.IN_FLIGHT : 3;
    }

    /** With retractions if the function can take them. */
    static Shape anyChanges(AggregateSession session) {
        return Shape.INSERTS.withRetractions(session.abilities().retracts());
    }

    /** Flink drops a group with its last row and emits no update, so that shows nothing. */
    static Scenario observable(AggregateSession session, Scenario scenario) {
        return session.aggregate().hasValue() ? scenario : scenario.untilEmpty();
    }

    static Optional<String> unless(boolean applies, String reason) {
        return applies ? Optional.empty() : Optional.of(reason);
    }
}
