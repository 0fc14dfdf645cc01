package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.SqlTypes;
import dev.udfkit.testkit.internal.core.function.Abilities;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.search.Trial;
import dev.udfkit.testkit.internal.core.text.CallTrace;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the smallest input that two versions of an overload answer differently. Scenarios are
 * in the types of the released one.
 */
final class ResultChanges implements Trial {
    private static final Choice TWO_PHASES = new Choice("phases", 2);
    private static final int SCENARIOS = 1200;
    private static final int TIMELINES = 250;
    private static final int SHRINK_ROUNDS = 500;
    private static final int LONGEST_SHOWN = 100;

    private final Version released;
    private final Version current;
    private final String identity;
    private final Judge judge;
    private final Ledger ledger = new Ledger();
    private final boolean retracts;
    private final boolean merges;

    ResultChanges(Version released, Version current, String identity) {
        this.released = released;
        this.current = current;
        this.identity = identity;
        this.judge = new Judge(current.session);
        this.retracts =
                Stream.of(released, current)
                        .allMatch(
                                version ->
                                        version.abilities()
                                                .filter(Abilities::retracts)
                                                .isPresent());
        this.merges =
                Stream.of(released, current)
                        .allMatch(
                                version ->
                                        version.abilities().filter(Abilities::merges).isPresent());
    }

    /** At most one each for another answer, a new exception and one that is gone. */
    List<Finding> find(FunctionCheck check, int overloads) {
        Search search =
                check.newSearch(released.overload.target(), released.overload.generator(), ledger);
        Shape any =
                released.session.match(
                        calls -> Shape.INSERTS.withAnyNumbers().upTo(1),
                        aggregate ->
                                merges
                                        ? Shape.INSERTS
                                                .withRetractions(retracts)
                                                .choosing(TWO_PHASES)
                                        : Shape.INSERTS.withRetractions(retracts),
                        process -> Shape.INSERTS);
        int count =
                Math.max(
                        1,
                        Seed.scenarios(
                                        released.session.asProcess().isPresent()
                                                ? TIMELINES
                                                : SCENARIOS)
                                / Math.min(overloads, 3)
                                / 2);
        // Plain values first, so that a difference is shown on those if it can be.
        for (Shape shape : List.of(any.withoutNulls().withSmallNumbers(), any)) {
            for (int known = -1; known < ledger.findings().size() && !ledger.hasEnded(); ) {
                known = ledger.findings().size();
                search.explore(this, shape, count, true);
                search.replay(this, shape, Integer.MAX_VALUE);
            }
        }
        if (released.session.asAggregate().isPresent()) {
            List<Verdict> unused = search.check(this, List.of(new Scenario(List.of())));
        }
        search.enlarge(this, any, released.session.takesGroups() ? 1 : 0);
        return ledger.findings().isEmpty() && ledger.scenarios() == 0
                ? List.of(
                        ReleaseCheck.notCompared(
                                released.overload.target().name(),
                                "its results",
                                ledger.skipped()
                                        .getOrDefault(name(), "it takes no generated input")))
                : ledger.findings();
    }

    @Override
    public String name() {
        return Finding.RESULTS;
    }

    @Override
    public List<Verdict> run(List<Scenario> scenarios) {
        return List.of(compare(scenarios.get(0)));
    }

    private Verdict compare(Scenario scenario) {
        Scenario taken =
                scenario.withSteps(
                        scenario.steps().stream()
                                .flatMap(
                                        step ->
                                                current
                                                        .take(step.row(), released)
                                                        .map(step::withRow)
                                                        .stream())
                                .collect(toList()));
        if (taken.size() < scenario.size()) {
            return Verdict.undecided("no input fits both versions");
        }
        Object before = outcome(released, scenario);
        Object now = outcome(current, taken);
        if (Stream.of(before, now)
                .anyMatch(
                        outcome ->
                                outcome instanceof FunctionFailure
                                        && isCutShort((FunctionFailure) outcome))) {
            return Verdict.undecided("its output has no end");
        }
        boolean threw = before instanceof FunctionFailure;
        boolean throwsNow = now instanceof FunctionFailure;
        if (threw ? throwsNow : !throwsNow && isSame(before, now, taken)) {
            return threw ? Verdict.undecided("both versions throw") : Verdict.PASSED;
        }
        String cause =
                threw ? "no longer throws" : throwsNow ? "now throws" : "answers differently";
        CallTrace trace = current.session.trace();
        if (ledger.findings().stream().anyMatch(known -> known.cause().equals(cause))) {
            return Verdict.undecided("it differs in a known way");
        } else if (!repeats(released, scenario, before) || !repeats(current, taken, now)) {
            return Verdict.undecided("its results differ from one run to the next");
        }
        String input = released.session.describe(scenario);
        input =
                scenario.size() == 0
                        ? "an empty group"
                        : scenario.size() > 1 && input.length() > LONGEST_SHOWN
                                ? "a changelog of " + scenario.size() + " steps"
                                : input;
        input += scenario.has(TWO_PHASES) ? " in two phases" : "";
        Finding finding =
                Finding.difference(
                                Finding.RESULTS,
                                String.format(
                                        "%s %s: %s %s, and now %s.",
                                        released.overload.target().name(),
                                        cause,
                                        brief(input),
                                        (threw ? "threw " : "gave ") + brief(text(before)),
                                        (throwsNow ? "throws " : "gives ") + brief(text(now))),
                                cause + ", " + identity)
                        .causedBy(cause);
        boolean isAbbreviated =
                Stream.of(input, text(before), text(now))
                        .anyMatch(text -> text.length() > LONGEST_SHOWN);
        if (isAbbreviated || released.session.takesGroups()) {
            finding.fact("input", released.session.takesGroups() ? "" : input)
                    .fact("released", text(before))
                    .fact("now", text(now));
        }
        return Verdict.of(finding.shownBy(scenario, released.session.takesGroups() ? trace : ""));
    }

    /** The plain result, or the {@link FunctionFailure}. Rows that are emitted have no order. */
    private static @Nullable Object outcome(Version version, Scenario scenario) {
        version.session.newTrace();
        try {
            return version.call(
                    () ->
                            version.session.<@Nullable Object>match(
                                    calls ->
                                            calls.callee().kind() == FunctionKind.TABLE
                                                    ? Bag.of(
                                                            (List<?>)
                                                                    requireNonNull(
                                                                            calls.withLastRows(
                                                                                    scenario)))
                                                    : calls.plain(scenario),
                                    aggregate ->
                                            scenario.has(TWO_PHASES)
                                                    ? new TwoPhases(
                                                                    aggregate,
                                                                    Storage.INLINE,
                                                                    Storage.INLINE)
                                                            .run(
                                                                    scenario.runs(),
                                                                    false,
                                                                    unused -> {})
                                                            .read()
                                                    : inOnePhase(aggregate, scenario),
                                    process -> process.plain(scenario)));
        } catch (FunctionFailure failure) {
            return failure;
        }
    }

    private static @Nullable Object inOnePhase(AggregateSession session, Scenario scenario) {
        Accumulation accumulation =
                session.groupByAccumulation(
                        "accumulator",
                        session.aggregate().isSql() ? Storage.INLINE : Storage.OBJECT);
        accumulation.applyAll(scenario.steps());
        return accumulation.read();
    }

    private static boolean isCutShort(FunctionFailure failure) {
        return failure.problem() == FunctionFailure.Problem.ENDLESS || failure.fillsTheHeap();
    }

    /** Another type is a finding of its own, so the old result is first given the new type. */
    private boolean isSame(@Nullable Object before, @Nullable Object now, Scenario scenario) {
        LogicalType type = current.signature().result().logicalType();
        Object expected = before;
        try {
            if (!SqlTypes.describe(released.signature().result().dataType())
                    .equals(SqlTypes.describe(current.signature().result().dataType()))) {
                expected =
                        before instanceof Bag
                                ? Bag.of(
                                        ((Bag) before)
                                                .rows().stream()
                                                        .map(row -> SqlTypes.cast(row, type))
                                                        .collect(toList()))
                                : SqlTypes.cast(before, type);
            }
        } catch (Misfit ofTheNewType) {
            return true;
        }
        Object cast = expected;
        return !current.call(() -> judge.agrees(cast, "", now, scenario)).fails();
    }

    private static boolean repeats(Version version, Scenario scenario, @Nullable Object outcome) {
        Object again = version.session.aside(() -> outcome(version, scenario));
        return outcome instanceof FunctionFailure
                ? again instanceof FunctionFailure
                : Objects.equals(outcome, again);
    }

    private static String text(@Nullable Object outcome) {
        return outcome instanceof FunctionFailure
                ? ExceptionUtils.getRootCauseMessage(((FunctionFailure) outcome).thrown())
                        .replaceFirst(": $", "")
                : ValueText.of(outcome);
    }

    private static String brief(String text) {
        return StringUtils.abbreviate(StringUtils.replaceChars(text, "\r\n", "  "), LONGEST_SHOWN);
    }

    @Override
    public int shrinkRounds(Finding finding) {
        return SHRINK_ROUNDS;
    }

    @Override
    public Finding hung(Scenario scenario, FunctionFailure failure) {
        return Finding.of(released.overload.target().name(), failure)
                .fact("input", released.session.describe(scenario));
    }
}
