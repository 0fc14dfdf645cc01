package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shrinker;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.search.Origins;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.DateTimeException;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The refusals of one overload, by the line from which they escape. A library's exception is
 * excused for the time being, and stays so only if some input gets past the call that throws it.
 */
final class Escapes {
    private static final int LONGEST_SHOWN = 12;
    private static final int SHRINK_ROUNDS = 100;
    private static final int FEWEST_ANSWERS = 5;

    private final Session<?> session;
    private final Judge judge;
    private final Origins origins;
    private final Map<String, Refusal> byCause = new TreeMap<>();

    Escapes(Session<?> session) {
        this.session = session;
        this.judge = new Judge(session);
        this.origins = new Origins(session.code());
    }

    void add(FunctionFailure failure, Scenario scenario) {
        Struct call = session.takesGroups() ? null : failure.row();
        Refusal refusal =
                new Refusal(failure, call == null ? scenario : Scenario.inserting(List.of(call)));
        byCause.merge(
                judge.causeOf(failure), refusal, BinaryOperator.minBy(Refusal.SMALLEST_FIRST));
    }

    /**
     * Enters each line in the ledger: as a refusal, or as a finding if nothing gets past it.
     *
     * @param isBlocked tells that for the instructions that may have thrown, and a scenario
     */
    void enter(
            Ledger ledger,
            ValidInput law,
            Shrinker shrinker,
            BiPredicate<List<Site>, Scenario> isBlocked) {
        Map<String, List<Refusal>> byLine =
                byCause.values().stream()
                        .map(refusal -> shrunk(refusal, shrinker))
                        .sorted(
                                Comparator.comparing(this::lineNumber)
                                        .thenComparing(Refusal.SMALLEST_FIRST))
                        .collect(groupingBy(this::line, LinkedHashMap::new, toList()));
        byLine.forEach(
                (line, refusals) -> {
                    List<Refusal> blocked =
                            refusals.stream()
                                    .filter(refusal -> !session.options().ignores(ValidInput.class))
                                    .filter(
                                            refusal ->
                                                    isBlocked.test(
                                                            origins.sites(refusal.root()),
                                                            refusal.scenario))
                                    .collect(toList());
                    if (blocked.isEmpty()) {
                        ledger.escape(line, describe(line, refusals.get(0)));
                        return;
                    } else if (blocked.stream()
                            .allMatch(
                                    refusal ->
                                            !isByItsOwnPattern(refusal)
                                                    && isOnASideBranch(refusal))) {
                        ledger.escape(
                                line,
                                describe(line, blocked.get(0))
                                        + ". No input got past that; withSamples(...) would test it");
                        return;
                    }
                    // That is why it has refused so much.
                    ledger.findings().stream()
                            .filter(known -> known.cause().equals(Finding.UNPROVEN))
                            .forEach(ledger::withdraw);
                    ledger.add(
                            blocked.stream()
                                    .filter(this::isByItsOwnPattern)
                                    .findFirst()
                                    .map(refusal -> crash(law, refusal))
                                    .orElseGet(() -> unproven(blocked.get(0))));
                });
    }

    /**
     * Whether the code gives the JDK a pattern or a name, or its own date pattern does not fit the
     * kind of time.
     */
    private boolean isByItsOwnPattern(Refusal refusal) {
        Throwable root = refusal.root();
        boolean fitsNoTime =
                root instanceof DateTimeException && !(root instanceof DateTimeParseException);
        DataFlow flow = session.code().flow();
        return origins.sites(root).stream()
                .filter(
                        site ->
                                site.isCall()
                                        && site.call().owner.startsWith("java/")
                                        && !origins.matchesByAGivenPattern(site))
                .anyMatch(
                        site ->
                                takesConstantText(site)
                                        || (fitsNoTime
                                                && flow.operands(site).stream()
                                                        .anyMatch(flow::isFixed)));
    }

    private boolean takesConstantText(Site call) {
        DataFlow flow = session.code().flow();
        return flow.operands(call).stream()
                .filter(flow::isFixed)
                .flatMap(operand -> flow.origins(operand).stream())
                .anyMatch(origin -> origin.constant() instanceof String);
    }

    /**
     * The code gives the call nothing that could be wrong, and most rows get their results without
     * it.
     */
    private boolean isOnASideBranch(Refusal refusal) {
        long answered =
                session.samples().stream()
                        .map(row -> Scenario.inserting(List.of(row)))
                        .filter(row -> session.plainFailure(row).isEmpty())
                        .map(session::plain)
                        .distinct()
                        .count();
        return answered >= Math.max(FEWEST_ANSWERS, session.samples().size() / 4)
                && origins.sites(refusal.root()).stream().noneMatch(this::takesConstantText);
    }

    private Finding crash(ValidInput law, Refusal refusal) {
        Optional<FunctionFailure> again = session.plainFailure(refusal.scenario);
        return law.finding(Verdict.crashed(again.orElse(refusal.failure)))
                .causedBy(judge.causeOf(refusal.failure))
                .shownBy(refusal.scenario, session.trace())
                .note(
                        "No input gets past "
                                + call(refusal)
                                + ", so the input is not to blame.\nCheck the pattern or the name that the code gives it.\n"
                                + Manual.see("laws.md#refusals"));
    }

    private Finding unproven(Refusal refusal) {
        Finding finding =
                new Finding(
                                "",
                                "The check of "
                                        + session.target().name()
                                        + " is inconclusive: no input got past "
                                        + call(refusal)
                                        + ".")
                        .note("  " + describe("", refusal))
                        .note(
                                "Either that never succeeds, or it needs values that cannot be guessed.");
        return Unproven.askingForValues(finding, session.signature(), session.options());
    }

    private Site call(Refusal refusal) {
        return origins.sites(refusal.root()).get(0);
    }

    private Refusal shrunk(Refusal refusal, Shrinker shrinker) {
        if (refusal.failure.problem() != FunctionFailure.Problem.THREW
                || refusal.failure.fillsTheHeap()
                || !session.budget().hasTimeToSpare()) {
            return refusal;
        }
        String cause = judge.causeOf(refusal.failure);
        Function<Scenario, Stream<Refusal>> alike =
                scenario ->
                        session
                                .plainFailure(scenario)
                                .filter(
                                        failure ->
                                                judge.causeOf(failure).equals(cause)
                                                        && !judge.thrown(failure, scenario).fails())
                                .map(failure -> new Refusal(failure, scenario))
                                .stream();
        return shrinker.shrink(
                refusal,
                candidates -> candidates.stream().flatMap(alike).findFirst(),
                SHRINK_ROUNDS);
    }

    private String describe(String line, Refusal refusal) {
        Scenario scenario = refusal.scenario;
        boolean needsRows =
                session.takesGroups() && (scenario.size() > 1 || refusal.failure.row() == null);
        Object rows =
                scenario.size() > LONGEST_SHOWN
                        ? Report.count(scenario.size(), "step")
                        : session.describe(scenario);
        return StringUtils.abbreviate(
                (line.isEmpty() ? "" : line + ": ")
                        + (needsRows ? "on " + rows + ", " : "")
                        + "it "
                        + refusal.failure.describe().replaceAll("\\R\\s*", " ")
                        + (refusal.failure.problem() == FunctionFailure.Problem.ENDLESS
                                ? " Only the kit stops it."
                                : ""),
                400);
    }

    private String line(Refusal refusal) {
        return frame(refusal)
                .map(
                        frame ->
                                frame.getLineNumber() > 0
                                        ? frame.getFileName() + ":" + frame.getLineNumber()
                                        : frame.getMethodName())
                .orElse("");
    }

    private int lineNumber(Refusal refusal) {
        return frame(refusal).map(StackTraceElement::getLineNumber).orElse(Integer.MAX_VALUE);
    }

    private Optional<StackTraceElement> frame(Refusal refusal) {
        return origins.place(refusal.root())
                .filter(frame -> refusal.failure.problem() == FunctionFailure.Problem.THREW);
    }

    private static final class Refusal implements Shrinker.Failing {
        static final Comparator<Refusal> SMALLEST_FIRST =
                Comparator.comparing((Refusal refusal) -> refusal.scenario.size())
                        .thenComparing(refusal -> refusal.scenario.toString().length());

        final FunctionFailure failure;
        final Scenario scenario;

        Refusal(FunctionFailure failure, Scenario scenario) {
            this.failure = failure;
            this.scenario = scenario;
        }

        Throwable root() {
            return ExceptionUtils.getRootCause(failure.thrown());
        }

        @Override
        public Scenario scenario() {
            return scenario;
        }
    }
}
