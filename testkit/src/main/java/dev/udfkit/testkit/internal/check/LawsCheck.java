package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.plan.PlanRequirements;
import dev.udfkit.testkit.internal.cluster.plan.Plans;
import dev.udfkit.testkit.internal.code.probe.ReachedCode;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shrinker;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.inputs.Explorer;
import dev.udfkit.testkit.internal.laws.Determinism;
import dev.udfkit.testkit.internal.laws.Laws;
import dev.udfkit.testkit.internal.laws.ProductionAdvice;
import dev.udfkit.testkit.internal.laws.TimelineAdvice;
import dev.udfkit.testkit.internal.laws.ValidInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Checks every overload: its laws in memory, and then its plans. */
final class LawsCheck {
    private static final int SCENARIOS = 2400;
    private static final int TIMELINES = 800;

    /** Each run of the search for inputs starts an operator. */
    private static final double TIMELINE_EFFORT = 0.35;

    /** Up to this many overloads share the scenarios. Each further one adds its own. */
    private static final int SHARING = 3;

    /** An overload with an array or a row for an open type gets this fraction of them. */
    private static final int COMPOSITE_SHARE = 4;

    private final FunctionCheck check;
    private final Subject subject;
    private final Options options;
    private final Ledger ledger;
    private final Budget budget;
    private final Map<Target, Map<Scenario, @Nullable Object>> results = new LinkedHashMap<>();

    LawsCheck(FunctionCheck check, Subject subject) {
        this.check = check;
        this.subject = subject;
        this.budget = subject.watchdog().budget();
        this.options = check.options;
        this.ledger = check.result.laws;
        check.result.ofLaws(TestSource.laws(subject));
    }

    void run() {
        Optional<String> exit =
                options.ignores(ValidInput.class)
                        ? Optional.empty()
                        : subject.code().effects().exit();
        if (exit.isPresent()) {
            String headline = subject.name() + " calls " + exit.get() + ", so it was not run.";
            String advice =
                    "That ends the whole TaskManager, with every job on it. Throw an exception instead.";
            ledger.add(
                    new Finding(ValidInput.class.getSimpleName(), headline)
                            .ranked(Grade.CRASH)
                            .note(advice));
            return;
        }
        List<Overload> overloads = Overload.all(subject, options, ledger::note, check::isPlannable);
        if (overloads.isEmpty()) {
            return;
        }
        check.requireComparable(overloads.stream().map(Overload::target).collect(toList()));
        List<Overload> meant = inMemory(overloads);
        // A fault in memory would only show again in plan after plan, so only named ones still run.
        boolean named = !options.find(Options.PLANS).orElse(Set.of()).isEmpty();
        boolean worthIt =
                ledger.findings().isEmpty()
                        || (named && ledger.scenarios() > 0 && !ledger.hasEnded());
        if (options.find(Options.PLANS).isPresent() && worthIt) {
            overloads.stream().filter(meant::contains).forEach(this::onCluster);
        }
    }

    /**
     * Explores all overloads and then checks them. Returns those that the function is meant for.
     */
    private List<Overload> inMemory(List<Overload> declared) {
        OpenTypes open = new OpenTypes(subject, options, declared);
        int share =
                Math.max(
                        1,
                        Seed.scenarios(
                                        subject.kind() == FunctionKind.PROCESS_TABLE
                                                ? TIMELINES
                                                : SCENARIOS)
                                / Math.min(SHARING, declared.size()));
        ToIntFunction<Overload> scenarios =
                overload ->
                        declared.contains(overload) ? share : Math.max(1, share / COMPOSITE_SHARE);
        List<Overload> overloads = new ArrayList<>(declared);
        overloads.addAll(open.composite());
        Explorer explorer = new Explorer(subject, options, ledger);
        check.watch(explorer);
        for (Overload overload : overloads) {
            budget.shareAmong(overloads.size());
            explorer.explore(
                    overload,
                    Math.sqrt((double) scenarios.applyAsInt(overload) / SCENARIOS)
                            * effort(subject));
        }
        List<Overload> notMeant = open.notMeant();
        if (overloads.removeAll(notMeant)) {
            String types =
                    notMeant.stream()
                            .map(
                                    overload ->
                                            overload.target() instanceof ProcessTarget
                                                    ? overload.target().name()
                                                    : overload.target().signature().toString())
                            .collect(joining(", "));
            ledger.note("skipped " + types + ": it fails on every such call");
        }
        for (int i = 0; i < overloads.size() && !ledger.hasEnded(); i++) {
            Overload overload = overloads.get(i);
            budget.shareAmong(overloads.size() - i);
            boolean soundSoFar = i > 0 && ledger.findings().isEmpty();
            inMemory(overload, scenarios.applyAsInt(overload), explorer);
            if (soundSoFar && !declared.contains(overload) && overloads.containsAll(declared)) {
                ledger.findings().stream().limit(1).forEach(open::offerRemedy);
            }
        }
        if (!ledger.hasEnded()) {
            judgeReach(explorer);
        }
        explorer.blindSpot().ifPresent(ledger::caveat);
        return overloads;
    }

    private void judgeReach(Explorer explorer) {
        check.watch(explorer);

        Optional<ReachedCode> reached = explorer.reached(results);
        reached.map(ReachedCode::coverage)
                .filter(lines -> lines.lines() > 0)
                .ifPresent(check.result::covered);
        if (ledger.findings().isEmpty()) {
            new EvidenceCheck(subject, options, ledger, results)
                    .require(reached, explorer.wasThorough());
        }
    }

    private void inMemory(Overload overload, int scenarios, Explorer explorer) {
        List<Finding> known = ledger.findings();
        Session<?> session = overload.newSession(options);
        Search search = check.newSearch(overload.target(), overload.generator(), ledger);
        try {
            check.result.signatures.add(session.signature() + " → " + session.signature().result());
            Laws laws = new Laws(session, ledger);
            if (laws.run(search, scenarios, law -> true)) {
                session.asAggregate().ifPresent(this::describe);
                if (!ledger.hasEnded()) {
                    explorer.reportOverflows(overload);
                    budget.within(
                            0.5,
                            () -> {
                                ProductionAdvice.give(session, ledger, check.result::measured);
                                session.asProcess()
                                        .ifPresent(
                                                process ->
                                                        new TimelineAdvice(
                                                                        process,
                                                                        overload.generator(),
                                                                        ledger)
                                                                .give(
                                                                        finding ->
                                                                                new TimelineSource(
                                                                                                process
                                                                                                        .process(),
                                                                                                options)
                                                                                        .of(
                                                                                                finding)));
                                laws.tryOnce(overload.foundInputs().withheld());
                            });
                    laws.judgeRefusals(
                            new Shrinker(overload.generator()),
                            (sites, scenario) -> explorer.isBlockedAt(sites, overload, scenario));
                }
                session.asProcess()
                        .ifPresent(process -> process.assumptions().forEach(ledger::caveat));
                check.result.requires(() -> PlanRequirements.of(session));
            }
        } finally {
            session.renew();
        }
        results.put(overload.target(), session.resultsSeen());
        List<Finding> found = new ArrayList<>(ledger.findings());
        found.removeAll(known);
        Rerun rerun = new Rerun(check, overload, scenarios);
        Remedies remedies = new Remedies(options, rerun);
        found.forEach(remedies::offerAtOnce);
        if (mayRunAgain()) {
            remedies.offerTried(found, ledger);
        }
        TestToPaste tests = new TestToPaste(rerun, options);
        found.forEach(finding -> tests.of(finding, mayRunAgain()).ifPresent(finding::note));
        if (mayRunAgain()
                && check.result.answers.size() < SHARING
                && found.stream().noneMatch(finding -> finding.isOf(Determinism.class))
                && ledger.scenarios() > 0) {
            new EverydayAnswers(overload, options, explorer)
                    .find()
                    .ifPresent(check.result.answers::add);
        }
    }

    /** Of the search for inputs, where 1 is the usual. */
    static double effort(Subject subject) {
        return subject.kind() == FunctionKind.PROCESS_TABLE ? TIMELINE_EFFORT : 1;
    }

    private boolean mayRunAgain() {
        return budget.hasTimeToSpare() && !ledger.hasEnded();
    }

    private void describe(AggregateSession session) {
        check.requireAbilities(session);
        Aggregate aggregate = session.aggregate();
        aggregate
                .whyNo("retract")
                .filter(why -> why.endsWith(aggregate.signature().toString()))
                .ifPresent(why -> ledger.note(why + ", which therefore takes inserts only"));
        if (aggregate.kind() == FunctionKind.AGGREGATE && aggregate.format().hasDataViews()) {
            ledger.note(
                    "it cannot serve a streaming OVER that is not ordered by time: there Flink clears its data views after every row");
        }
    }

    private void onCluster(Overload overload) {
        Ledger plans = check.result.plans;
        Session<?> session = overload.newSession(options);
        try {
            if (plans.findings().isEmpty()) {
                Search search = check.newSearch(overload.target(), overload.generator(), plans);
                new Plans(session, new Laws(session, ledger), search, plans)
                        .explore(budget.isSlow(), ledger.refusals() > 0);
            }
        } finally {
            session.renew();
        }
    }
}
