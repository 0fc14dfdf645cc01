package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Reach;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.law.EmptyAccumulator;
import dev.udfkit.testkit.internal.law.Laws;
import dev.udfkit.testkit.internal.law.OpenAndClose;
import dev.udfkit.testkit.internal.law.ValidInput;
import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.plan.Demand;
import dev.udfkit.testkit.internal.plan.Plans;
import dev.udfkit.testkit.internal.run.Finding;
import dev.udfkit.testkit.internal.run.Ledger;
import dev.udfkit.testkit.internal.run.Overload;
import dev.udfkit.testkit.internal.run.Search;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.value.ValueText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks every overload: its laws in memory, and then its plans. */
final class LawsCheck {
    private static final int SCENARIOS = 2400;

    /** Up to this many overloads share the scenarios. Each further one adds its own. */
    private static final int SHARING = 3;

    /** With fewer scenarios, equal results may be chance. */
    private static final int ENOUGH_FOR_VARIETY = 200;

    private final Check check;
    private final Subject subject;
    private final Options options;
    private final Ledger ledger;
    private final List<List<@Nullable Object>> results = new ArrayList<>();
    private boolean slow;

    LawsCheck(Check check, Subject subject) {
        this.check = check;
        this.subject = subject;
        this.options = check.options;
        this.ledger = check.result.laws;
        check.result.generated = true;
    }

    void run() {
        Optional<String> exit =
                options.ignores(ValidInput.class)
                        ? Optional.empty()
                        : Reach.exit(subject.functionClass());
        if (exit.isPresent()) {
            String headline = subject.name() + " calls " + exit.get() + ", so it was not run.";
            String advice =
                    "That ends the whole TaskManager, with every job on it. Throw an exception instead.";
            ledger.add(
                    new Finding(ValidInput.class.getSimpleName(), headline)
                            .ranked(Finding.Rank.CRASH)
                            .note(advice));
            return;
        }
        List<Overload> overloads = Overload.all(subject, options, ledger::note, check::isPlannable);
        if (overloads.isEmpty()) {
            return;
        }
        check.requireComparable(overloads.stream().map(Overload::target).collect(toList()));
        int scenarios =
                Math.max(1, Seed.scenarios(SCENARIOS) / Math.min(SHARING, overloads.size()));
        overloads.stream()
                .takeWhile(overload -> !ledger.hasEnded())
                .forEach(overload -> inMemory(overload, scenarios));
        if (ledger.findings().isEmpty()) {
            requireSubstance();
        }
        // A fault in memory would only show again in plan after plan, so only named ones still run.
        boolean named = !options.find(Options.PLANS).orElse(Set.of()).isEmpty();
        boolean worthIt =
                ledger.findings().isEmpty()
                        || (named && ledger.scenarios() > 0 && !ledger.hasEnded());
        if (options.find(Options.PLANS).isPresent() && worthIt) {
            overloads.forEach(this::onCluster);
        }
    }

    private void inMemory(Overload overload, int scenarios) {
        int known = ledger.findings().size();
        Session<?> session = overload.newSession(options);
        Search search = check.newSearch(overload.target(), overload.generator(), ledger);
        try {
            check.result.signatures.add(session.signature());
            if (new Laws(session, ledger).run(search, scenarios, law -> true)) {
                if (session instanceof AggregateSession) {
                    describe((AggregateSession) session);
                }
                check.result.demands.add(() -> Demand.of(session));
            }
        } finally {
            session.renew();
        }
        results.add(session.resultsSeen());
        slow |= search.isSlow();
        List<Finding> found = ledger.findings().subList(known, ledger.findings().size());
        Remedies remedies = new Remedies(options, new Rerun(check, overload, scenarios));
        found.forEach(remedies::offerAtOnce);
        if (!slow && !ledger.hasEnded()) {
            remedies.offerTried(found, ledger);
        }
    }

    private void describe(AggregateSession session) {
        check.requireAbilities(session);
        Aggregate aggregate = session.aggregate();
        aggregate
                .whyNo("retract")
                .filter(why -> why.endsWith(aggregate.signature().toString()))
                .ifPresent(why -> ledger.note(why + ", which therefore takes inserts only"));
        if (aggregate.kind() == Kind.AGGREGATE && aggregate.format().hasDataViews()) {
            ledger.note(
                    "it cannot serve a streaming OVER that is not ordered by time: there Flink clears its data views after every row");
        }
    }

    /** Fails a run that has put nothing to the test. */
    private void requireSubstance() {
        Set<String> withRows = new HashSet<>(ledger.passed());
        withRows.removeAll(
                Set.of(OpenAndClose.class.getSimpleName(), EmptyAccumulator.class.getSimpleName()));
        List<@Nullable Object> seen = results.stream().flatMap(List::stream).collect(toList());
        boolean alwaysTheSame =
                !seen.isEmpty()
                        && ledger.scenarios() >= ENOUGH_FOR_VARIETY
                        && results.stream().allMatch(some -> some.size() < 2);
        if (withRows.isEmpty()) {
            String why = " is ignored or had nothing to compare, so nothing was checked.";
            ledger.add(new Finding("", "Every law that applies to " + subject.name() + why));
        } else if (alwaysTheSame && subject.kind().aggregates()) {
            String gave = subject.name() + " gave " + ValueText.of(seen.get(0));
            String why = " for every generated scenario, so the laws have checked nothing.";
            ledger.add(new Finding("", gave + why).note(Search.SUPPLY_VALUES));
        } else if (alwaysTheSame) {
            ledger.note(
                    "every call gave "
                            + ValueText.of(seen.get(0))
                            + "; withValues(...) would reach more of its code");
        }
    }

    private void onCluster(Overload overload) {
        Ledger plans = check.result.plans;
        Session<?> session = overload.newSession(options);
        try {
            if (plans.findings().isEmpty()) {
                Search search = check.newSearch(overload.target(), overload.generator(), plans);
                new Plans(session, new Laws(session, ledger), search, plans)
                        .explore(slow, ledger.refusals() > 0);
            }
        } finally {
            session.renew();
        }
    }
}
