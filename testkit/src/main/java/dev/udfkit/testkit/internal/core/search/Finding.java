package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shrinker;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.text.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One fault with its evidence. It is data, so printing it calls nothing of the user's. */
public final class Finding implements Shrinker.Failing {
    /** The order in a report. */
    public enum Rank {
        WRONG,
        CRASH,
        INCONCLUSIVE,
        NULL
    }

    private final String trial;
    private final String headline;
    private final Map<String, Object> facts = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private Rank rank = Rank.INCONCLUSIVE;
    private String cause;
    private Scenario scenario = new Scenario(List.of());
    private Object steps = "";
    private int stepsFound;
    private @Nullable Mismatch mismatch;
    private @Nullable FunctionFailure failure;
    private @Nullable Throwable thrown;
    private @Nullable Options settling;

    /** The trial is the name of a law or a plan, or else empty. */
    public Finding(String trial, String headline) {
        this.trial = trial;
        this.headline = headline;
        this.cause = trial.isEmpty() ? headline : trial;
    }

    /**
     * Puts a failing verdict into words.
     *
     * @param ifWrong completes a sentence that starts with the function's name
     */
    public static Finding of(String trial, String function, Verdict verdict, String ifWrong) {
        Finding finding =
                new Finding(
                        trial,
                        function
                                + " "
                                + verdict.failure().map(FunctionFailure::describe).orElse(ifWrong));
        finding.mismatch = verdict.mismatch().orElse(null);
        finding.failure = verdict.failure().orElse(null);
        finding.thrown = verdict.failure().map(FunctionFailure::thrown).orElse(null);
        boolean crashed =
                verdict.failure()
                        .filter(failure -> failure.problem() != FunctionFailure.Problem.MISFIT)
                        .isPresent();
        return finding.ranked(crashed ? Rank.CRASH : Rank.WRONG);
    }

    public static Finding of(String function, FunctionFailure failure) {
        return of("", function, Verdict.crashed(failure), "");
    }

    @CanIgnoreReturnValue
    public Finding ranked(Rank chosen) {
        rank = chosen;
        return this;
    }

    /** Findings with the same cause are one fault. */
    @CanIgnoreReturnValue
    public Finding causedBy(String key) {
        cause = key;
        return this;
    }

    /** For an exception that does not come from the function. */
    @CanIgnoreReturnValue
    public Finding throwing(Throwable exception) {
        thrown = exception;
        return ranked(Rank.CRASH);
    }

    /** The steps are the calls or the query. They are turned into text only for a report. */
    @CanIgnoreReturnValue
    public Finding shownBy(Scenario failing, Object how) {
        scenario = failing;
        stepsFound = failing.size();
        steps = how;
        return this;
    }

    /** An empty value is left out. */
    @CanIgnoreReturnValue
    public Finding fact(String label, Object value) {
        if (!"".equals(value)) {
            facts.put(label, value);
        }
        return this;
    }

    @CanIgnoreReturnValue
    public Finding note(String paragraph) {
        notes.add(paragraph);
        return this;
    }

    /** Notes options under which the finding goes away, since only some order causes it. */
    public void settledBy(Options options) {
        settling = options;
    }

    public Optional<Options> settling() {
        return Optional.ofNullable(settling);
    }

    public String trial() {
        return trial;
    }

    public boolean isOf(Class<?> law) {
        return trial.equals(law.getSimpleName());
    }

    public Rank rank() {
        return rank;
    }

    public String cause() {
        return cause;
    }

    @Override
    public Scenario scenario() {
        return scenario;
    }

    /** How long the scenario was before it was shrunk. */
    public int stepsFound() {
        return stepsFound;
    }

    public Optional<Mismatch> mismatch() {
        return Optional.ofNullable(mismatch);
    }

    public Optional<FunctionFailure> failure() {
        return Optional.ofNullable(failure);
    }

    public @Nullable Throwable thrown() {
        return thrown;
    }

    /** Whether meeting the fault again would cost too much to go on. */
    public boolean endsTheRun() {
        return failure != null
                && (failure.fillsTheHeap() || failure.problem() == FunctionFailure.Problem.HUNG);
    }

    public String headline() {
        return (trial.isEmpty() ? "" : "[" + trial + "] ") + headline;
    }

    /** Adds all that follows the headline. */
    public void addTo(Report report) {
        report.paragraph(facts.isEmpty() ? steps : "");
        facts.forEach(report::fact);
        mismatch().ifPresent(found -> found.addTo(report));
        report.paragraph(facts.isEmpty() ? "" : steps);
        notes.forEach(report::paragraph);
    }

    void shrunkFrom(Finding first) {
        stepsFound = first.stepsFound;
    }
}
