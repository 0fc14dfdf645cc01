package dev.udfkit.testkit.internal.core.result;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.code.Site;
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
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * One thing to say of a subject, mostly a fault with its evidence. It is data, so printing it calls
 * nothing of the user's.
 */
public final class Finding implements Shrinker.Failing, Serializable {

    /** The cause of each finding that says that too little was put to the test. */
    public static final String UNPROVEN = "inconclusive";

    public static final String CALLS = "Calls";
    public static final String RESULTS = "Results";
    public static final String STATE = "State";
    public static final String FLINK = "FlinkVersion";
    public static final String NOT_COMPARED = "NotCompared";
    public static final Set<String> ASPECTS_OF_A_RELEASE =
            Set.of(CALLS, RESULTS, STATE, FLINK, NOT_COMPARED);

    private final String trial;
    private final String headline;
    private final Map<String, Object> facts = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Setting> settings = new ArrayList<>();
    private Grade grade = Grade.INCONCLUSIVE;
    private boolean isKnown;
    private @Nullable Place place;
    private String symptom = "";
    private List<String> evidence = List.of();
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
        return finding.ranked(
                verdict.failure().filter(FunctionFailure::failsTheJob).isPresent()
                        ? Grade.CRASH
                        : Grade.WRONG);
    }

    /** A wrong result that is laid out already. */
    public static Finding of(Report report) {
        Finding finding = new Finding("", report.headline()).ranked(Grade.WRONG);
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
    public Finding ranked(Grade chosen) {
        grade = chosen;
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
        return ranked(Grade.CRASH);
    }

    /** The steps are the calls or the query. They are turned into text only for a report. */
    @CanIgnoreReturnValue
    public Finding shownBy(Scenario failing, Object how) {
        scenario = failing;
        stepsFound = failing.size();
        steps = how;
        return this;
    }

    /** For a finding whose facts show the rows. */
    @CanIgnoreReturnValue
    public Finding about(Scenario failing) {
        return shownBy(failing, "");
    }

    /**
     * Says where it is.
     *
     * @param what tells it from others of its law and function, on any seed and any line
     */
    public void locate(Place line, String what) {
        place = line;
        symptom = what.isEmpty() ? symptom : what;
    }

    /**
     * A difference from the released version.
     *
     * @param what tells it from a later one, which a baseline must not accept unseen
     */
    public static Finding difference(String aspect, String headline, String what) {
        Finding finding =
                new Finding(aspect, headline).ranked(Grade.CHANGED).causedBy(aspect + headline);
        finding.symptom = what;
        return finding;
    }

    /** The same as what has kept a function from being compared with its released version. */
    public Finding asObstacle(String function) {
        Finding obstacle =
                new Finding(
                                NOT_COMPARED,
                                function
                                        + " was not compared, since one version stopped the comparison: "
                                        + sentence())
                        .note(
                                "If the function's own check has no such finding, it was the released version.");
        obstacle.endsTheRun = endsTheRun;
        return obstacle;
    }

    /** Whether it is about the comparison with a released version, or says why there was none. */
    public boolean isOfARelease() {
        return ASPECTS_OF_A_RELEASE.contains(trial);
    }

    public Optional<Place> place() {
        return Optional.ofNullable(place);
    }

    public String symptom() {
        return symptom;
    }

    /** The instruction that one of its facts names. */
    public Optional<Site> site() {
        return facts.values().stream()
                .filter(Site.class::isInstance)
                .map(Site.class::cast)
                .findFirst();
    }

    /** Offers settings that settle it, in the words of a test. */
    @CanIgnoreReturnValue
    public Finding offering(String condition, List<Setting> offered) {
        return settledByAny(offered)
                .note(
                        condition
                                + "\n"
                                + offered.stream()
                                        .map(setting -> "\n  " + setting)
                                        .collect(joining()));
    }

    /** For settings that a note has shown in words of its own. */
    @CanIgnoreReturnValue
    public Finding settledByAny(List<Setting> shown) {
        settings.addAll(shown);
        return this;
    }

    public List<Setting> settings() {
        return List.copyOf(settings);
    }

    /** It is in a baseline, and fails no build. */
    public void markKnown() {
        isKnown = true;
    }

    public boolean isKnown() {
        return isKnown;
    }

    /** Whether it is a crash that only a NULL causes. */
    public boolean isOfANull() {
        return grade == Grade.FRAGILE && trial.equals("NullArguments");
    }

    /**
     * One finding for several crashes on NULL: the first in full, and a line for each of the
     * others.
     */
    static Finding ofNulls(List<Finding> crashes) {
        Finding first = crashes.get(0);
        if (crashes.size() == 1) {
            return first;
        }
        Finding all = first.worded();
        all.scenario = first.scenario;
        all.thrown = first.thrown;
        all.notes.add(
                0,
                crashes.stream()
                        .skip(1)
                        .map(
                                other ->
                                        "\n  "
                                                + other.place().map(line -> line + ": ").orElse("")
                                                + other.headline)
                        .collect(
                                joining(
                                        "",
                                        "It trips over NULL in "
                                                + Report.count(crashes.size() - 1, "more way")
                                                + ":\n",
                                        "")));
        Set<Object> positions = new TreeSet<>();
        crashes.forEach(
                crash -> crash.settings.forEach(setting -> positions.addAll(setting.arguments)));
        if (!first.settings.isEmpty()) {
            Setting whole = new Setting(first.settings.get(0).name, List.copyOf(positions));
            all.notes.replaceAll(
                    note -> note.replace("\n  " + first.settings.get(0), "\n  " + whole));
            all.settings.set(0, whole);
        }
        return all;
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

    public String cause() {
        return cause;
    }

    @Override
    public Scenario scenario() {
        return scenario == null ? new Scenario(List.of()) : scenario;
    }

    public boolean hasSteps() {
        return !"".equals(steps);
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
        return grade;
    }

    /** Whether it keeps a test from passing. */
    public boolean fails() {
        return grade.compareTo(Grade.INCONCLUSIVE) <= 0;
    }

    /** The headline without the name in brackets. */
    public String sentence() {
        return headline;
    }

    /** All that follows the headline. */
    public List<String> paragraphs() {
        Report report = new Report(headline);
        addTo(report, line -> "");
        return report.body();
    }

    /** The same, with the line that it is about. */
    public String toString(Function<Place, String> describe) {
        Report report = new Report(headline());
        addTo(report, describe);
        return report.toString();
    }

    public String headline() {
        return (trial.isEmpty() ? "" : "[" + trial + "] ") + headline;
    }

    /** Adds all that follows the headline, with the function's words for its line. */
    public void addTo(Report report, Function<Place, String> describe) {
        addEvidence(report);
        report.paragraph(place().map(describe).orElse(""));
        notes.forEach(report::paragraph);
    }

    private void addEvidence(Report report) {
        evidence.forEach(report::paragraph);
        report.paragraph(facts.isEmpty() ? steps : "");
        facts.forEach(report::fact);
        mismatch().ifPresent(found -> found.addTo(report));
        report.paragraph(facts.isEmpty() ? "" : steps);
    }

    public void shrunkFrom(Finding first) {
        stepsFound = first.stepsFound;
    }

    @Override
    public String toString() {
        return toString(Place::asParagraph);
    }

    /** Another JVM gets the words, since the evidence is made of the function's own classes. */
    private Object writeReplace() {
        return worded();
    }

    private Finding worded() {
        Finding worded = new Finding(trial, headline).ranked(grade).causedBy(cause);
        Report report = new Report(headline);
        addEvidence(report);
        worded.evidence = report.body();
        worded.notes.addAll(notes);
        worded.settings.addAll(settings);
        worded.endsTheRun = endsTheRun;
        worded.isKnown = isKnown;
        worded.place = place;
        worded.symptom = symptom;
        return worded;
    }
}
