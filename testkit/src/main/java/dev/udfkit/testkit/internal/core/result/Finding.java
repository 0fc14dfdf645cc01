package dev.udfkit.testkit.internal.core.result;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shrinker;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * One thing to say of a subject, mostly a fault with its evidence. It is data, so printing it calls
 * nothing of the user's.
 */
public final class Finding implements Shrinker.Failing, Serializable {
    /** The order in a report. */
    public enum Rank {
        WRONG(Grade.FAULT),
        CRASH(Grade.FAULT),
        INCONCLUSIVE(Grade.INCONCLUSIVE),
        NULL(Grade.FAULT),
        NOT_RUN(Grade.NOT_RUN),
        ADVICE(Grade.ADVICE);

        private final Grade grade;

        Rank(Grade grade) {
            this.grade = grade;
        }
    }

    /** The cause of each finding that says that too little was put to the test. */
    public static final String UNPROVEN = "inconclusive";

    private final String trial;
    private final String headline;
    private final Map<String, Object> facts = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private Rank rank = Rank.INCONCLUSIVE;
    private String cause;
    private @Nullable Scenario scenario;
    private Object steps = "";
    private int stepsFound;
    private boolean endsTheRun;
    private boolean hasRemedy;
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
        finding.endsTheRun =
                verdict.failure()
                        .filter(
                                failure ->
                                        failure.fillsTheHeap()
                                                || failure.problem()
                                                        == FunctionFailure.Problem.HUNG)
                        .isPresent();
        boolean crashed =
                verdict.failure()
                        .filter(
                                failure ->
                                        failure.problem() != FunctionFailure.Problem.MISFIT
                                                && failure.problem()
                                                        != FunctionFailure.Problem.LOST)
                        .isPresent();
        return finding.ranked(crashed ? Rank.CRASH : Rank.WRONG);
    }

    /** A wrong result that is laid out already. */
    public static Finding of(Report report) {
        Finding finding = new Finding("", report.headline()).ranked(Rank.WRONG);
        report.body().forEach(finding::note);
        return finding;
    }

    /** For a text that has no parts: its first line is the headline. */
    public static Finding ofText(String trial, String text) {
        String[] lines = text.split("\n+", 2);
        return new Finding(trial, lines[0]).note(lines.length == 1 ? "" : lines[1]);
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

    /** The fix for this very fault, which takes the place of its law's usual one. */
    @CanIgnoreReturnValue
    public Finding remedy(String paragraph) {
        hasRemedy = true;
        return note(paragraph);
    }

    public boolean hasRemedy() {
        return hasRemedy;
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
        return scenario == null ? new Scenario(List.of()) : scenario;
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
        return endsTheRun;
    }

    public boolean fillsTheHeap() {
        return failure != null && failure.fillsTheHeap();
    }

    public Grade grade() {
        return rank.grade;
    }

    /** Whether it keeps a test from passing. */
    public boolean fails() {
        return grade() == Grade.FAULT || grade() == Grade.INCONCLUSIVE;
    }

    /** The headline without the name in brackets. */
    public String sentence() {
        return headline;
    }

    /** All that follows the headline. */
    public List<String> paragraphs() {
        Report report = new Report(headline);
        addTo(report);
        return report.body();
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

    public void shrunkFrom(Finding first) {
        stepsFound = first.stepsFound;
    }

    @Override
    public String toString() {
        return Stream.concat(Stream.of(headline()), paragraphs().stream()).collect(joining("\n\n"));
    }

    /** Another JVM gets the words, since the evidence is made of the function's own classes. */
    private Object writeReplace() {
        Finding worded = new Finding(trial, headline).ranked(rank).causedBy(cause);
        worded.notes.addAll(paragraphs());
        worded.endsTheRun = endsTheRun;
        return worded;
    }
}
