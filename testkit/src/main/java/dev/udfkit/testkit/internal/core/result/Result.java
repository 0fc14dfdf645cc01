package dev.udfkit.testkit.internal.core.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * All that a check has shown of a function, a query or a jar. A check returns it, an assert throws
 * it, and the page shows it. Nothing here calls the user's code.
 */
public final class Result implements Serializable {
    /** What has been checked. */
    public enum Of {
        FUNCTION,
        QUERY,
        JAR
    }

    private static final Pattern LINE = Pattern.compile("([\\w$]+\\.\\w+):(\\d{1,6})\\b");

    public final Of of;

    /** What happened in memory, or to a query under disruption. */
    public final Ledger laws = new Ledger();

    public final Ledger plans = new Ledger();

    /** Of each overload that the laws were tried on, as in "(INT) → STRING". */
    public final List<String> signatures = new ArrayList<>();

    public final List<Answers> answers = new ArrayList<>();

    private final Map<String, Finding> advice = new HashMap<>();
    private final Map<String, String> sourceFiles = new HashMap<>();
    private @Nullable Place home;
    private final List<Finding> others = new ArrayList<>();
    private final List<List<PlanRequirement>> requirements = new ArrayList<>();
    private final transient List<Supplier<List<PlanRequirement>>> pendingRequirements =
            new ArrayList<>();
    private String name;
    private String title;
    private String kind;
    private String lawsTest = "";
    private String held = "";
    private String module = "";
    private boolean isSlow;
    private int examples;
    private long millis;
    private @Nullable Coverage coverage;
    private @Nullable Costs costs;
    private transient @Nullable Example example;
    private transient @Nullable Throwable stoppedBy;

    /** The name is that of a class, a test or a file. */
    public Result(Of of, String name) {
        this.of = of;
        this.name = name;
        this.title = name;
        this.kind = of == Of.FUNCTION ? "" : of.name().toLowerCase(Locale.ROOT);
    }

    /** For a function of which nothing is known yet. */
    public static Result ofFunction(Class<?> function) {
        return new Result(Of.FUNCTION, "").about(function);
    }

    /** Names the function, once a supplier has given one. */
    @CanIgnoreReturnValue
    public Result about(Class<?> function) {
        FunctionKind found = FunctionKind.of(function);
        name = function.getName();
        title = function.getSimpleName().isEmpty() ? name : function.getSimpleName();
        kind = found.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return this;
    }

    /** Runs the work of a check. If that cannot go on, the result says why. */
    @CanIgnoreReturnValue
    public Result filledBy(Runnable work) {
        try {
            work.run();
        } catch (AssertionError | RuntimeException | LinkageError e) {
            stoppedBy = e;
            boolean isWorded =
                    (e instanceof AssertionError || e instanceof IllegalArgumentException)
                            && e.getMessage() != null;
            boolean isFault = e instanceof AssertionError && !(e instanceof Inconclusive);
            if (failures().isEmpty()) {
                add(
                        Finding.ofText("", isWorded ? String.valueOf(e.getMessage()) : e.toString())
                                .throwing(e)
                                .ranked(isFault ? Grade.WRONG : Grade.INCONCLUSIVE));
            }
        }
        return this;
    }

    /** What has kept the check from its end: Flink's rejection, or a mistake of the test's. */
    public Optional<Throwable> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }

    /** For what no law and no plan has found. */
    @CanIgnoreReturnValue
    public Result add(Finding finding) {
        others.add(finding);
        return this;
    }

    /** For one that {@link #add} has entered. */
    public void replace(Finding finding, Finding by) {
        others.set(others.indexOf(finding), by);
    }

    /** With the advice, worst first. A function's crashes on NULL are one. */
    public List<Finding> findings() {
        List<Finding> all = eachFinding();
        for (boolean known : new boolean[] {false, true}) {
            List<Finding> nulls =
                    all.stream()
                            .filter(finding -> finding.isOfANull() && finding.isKnown() == known)
                            .collect(toList());
            if (nulls.size() > 1) {
                all.set(all.indexOf(nulls.get(0)), Finding.ofNulls(nulls));
                all.removeAll(nulls);
            }
        }
        return all;
    }

    /** The same, with each crash on NULL by itself. Among equals the laws come before the plans. */
    public List<Finding> eachFinding() {
        List<Finding> all = new ArrayList<>(others);
        all.addAll(laws.findings());
        all.addAll(plans.findings());
        laws.advice()
                .forEach(
                        (kind, texts) ->
                                texts.forEach(
                                        text ->
                                                all.add(
                                                        advice.computeIfAbsent(
                                                                kind + text,
                                                                unused ->
                                                                        Finding.ofText(kind, text)
                                                                                .ranked(
                                                                                        Grade
                                                                                                .ADVICE)))));
        all.stream()
                .filter(finding -> finding.place().isEmpty())
                .forEach(finding -> placeOf(finding).ifPresent(line -> finding.locate(line, "")));
        all.sort(Comparator.comparing(Finding::grade).thenComparing(Finding::isOfANull));
        return all;
    }

    /**
     * Says where the function stands, for the findings that have no line of their own.
     *
     * @param files those of its own code, below their source root
     */
    public void standsAt(Place line, Collection<String> files) {
        home = line;
        files.forEach(file -> sourceFiles.put(new Place(file, 0).fileName(), file));
    }

    /** The line that its words name, or else the function's. */
    private Optional<Place> placeOf(Finding finding) {
        if (home == null) {
            return Optional.empty();
        }
        return LINE.matcher(finding.toString())
                .results()
                .filter(named -> sourceFiles.containsKey(named.group(1)))
                .findFirst()
                .map(
                        named ->
                                new Place(
                                        requireNonNull(sourceFiles.get(named.group(1))),
                                        Integer.parseInt(named.group(2))))
                .or(() -> Optional.ofNullable(home));
    }

    /** The findings that keep a test from passing. */
    public List<Finding> failures() {
        return findings().stream().filter(Finding::fails).collect(toList());
    }

    public boolean passes() {
        return stoppedBy == null && failures().isEmpty();
    }

    public Grade grade() {
        return findings().stream()
                .map(Finding::grade)
                .min(Comparator.naturalOrder())
                .orElse(Grade.PASSED);
    }

    public String name() {
        return name;
    }

    /** What a sentence calls it. */
    public String title() {
        return title;
    }

    /** As in "table aggregate" or "jar". Empty if it is not known. */
    public String kind() {
        return kind;
    }

    /** The test that checks a function's laws. Empty unless this is their result. */
    public String lawsTest() {
        return lawsTest;
    }

    public void ofLaws(String test) {
        lawsTest = test;
    }

    /** What a pass has shown besides laws and examples, as in "loads as on a cluster". */
    public String held() {
        return held;
    }

    public void holds(String what) {
        held = what;
    }

    /** Whether the function has had fewer scenarios or opens than others get. */
    public boolean isSlow() {
        return isSlow;
    }

    /** Enters what the budget has cut short. */
    public void spent(Budget budget) {
        isSlow = budget.isSlow();
        budget.slowness().forEach(laws::caveat);
        budget.notes().forEach(laws::note);
    }

    public int examples() {
        return examples;
    }

    public void countExample() {
        examples++;
    }

    /** Only in the JVM of the check. */
    public Example example() {
        return requireNonNull(example);
    }

    public void ofExample(Example checked) {
        example = checked;
        countExample();
    }

    /**
     * The lines of the function's own code. Empty if they were not counted, and a note says why.
     */
    public Optional<Coverage> coverage() {
        return Optional.ofNullable(coverage);
    }

    public void covered(Coverage lines) {
        coverage = lines;
    }

    /** What has been measured of the first overload, if anything has. */
    public Optional<Costs> costs() {
        return Optional.ofNullable(costs);
    }

    /** A profile with more points takes the place of a shorter one. */
    public void measured(Costs more) {
        boolean isOfTheSameOverload = costs != null && costs.function.equals(more.function);
        costs =
                costs == null || (isOfTheSameOverload && more.points.size() >= costs.points.size())
                        ? more
                        : costs;
    }

    /** For each overload that could be opened. */
    public List<List<PlanRequirement>> requirements() {
        if (pendingRequirements != null) {
            pendingRequirements.forEach(pending -> requirements.add(pending.get()));
            pendingRequirements.clear();
        }
        return requirements;
    }

    /** They are worked out only for a page. */
    public void requires(Supplier<List<PlanRequirement>> ofAnOverload) {
        pendingRequirements.add(ofAnOverload);
    }

    /** Empty unless the project has several. */
    public String module() {
        return module;
    }

    public void inModule(String moduleName) {
        module = moduleName;
    }

    public long millis() {
        return millis;
    }

    public void took(Duration time) {
        millis = time.toMillis();
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        List<?> unused = requirements();
        out.defaultWriteObject();
    }
}
