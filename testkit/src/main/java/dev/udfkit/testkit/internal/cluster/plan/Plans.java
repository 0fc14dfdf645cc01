package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.laws.Laws;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.jspecify.annotations.Nullable;

/** Takes one overload through every plan that it can serve, up to the first that fails. */
public final class Plans {
    /** How a scenario is cut into bundles, windows and splits. */
    static final Choice CUT = new Choice("cut", 48);

    /** An example runs as this many groups, each cut in another way. */
    private static final int EXAMPLE_CUTS = 4;

    private static final int SCENARIOS = 300;
    private static final int TIMELINES = 60;
    private static final int SCENARIOS_IF_SLOW = 20;
    private static final int MOST_TIMES_USUAL = 10;
    private static final int LONGEST = 24;

    private final Session<?> session;
    private final Laws laws;
    private final Search search;
    private final Ledger ledger;
    private final Set<String> named;

    /** The laws tell which scenarios are worth a job. The search writes to the ledger. */
    public Plans(Session<?> session, Laws laws, Search search, Ledger ledger) {
        this.session = session;
        this.laws = laws;
        this.search = search;
        this.ledger = ledger;
        this.named = session.options().get(Options.PLANS);
    }

    /**
     * Each result must be the one computed in memory.
     *
     * @param small for a function that refuses large numbers, whose sums differ from window to
     *     window
     */
    public void explore(boolean slow, boolean small) {
        Shape shape =
                session.match(
                        calls -> Shape.INSERTS.upTo(1),
                        aggregate ->
                                Shape.INSERTS
                                        .withRetractions(aggregate.abilities().retracts())
                                        .upTo(LONGEST)
                                        .choosing(CUT),
                        process -> Shape.INSERTS.withSmallNumbers().upTo(LONGEST));
        int usual =
                slow ? SCENARIOS_IF_SLOW : session.asProcess().isPresent() ? TIMELINES : SCENARIOS;
        // A number that suits a nightly run in memory would outlast the job's timeout.
        int wanted = Math.min(Seed.scenarios(usual), MOST_TIMES_USUAL * usual);
        Shape safe = small && session.takesGroups() ? shape.withSmallNumbers() : shape;
        run(trials(null), search.sample(laws.restrict(safe), wanted, laws::admits));
    }

    /** Whether the test asks for a plan that an order-sensitive function cannot serve. */
    public static boolean namesOneThatReorders(Target target, Options options) {
        Set<String> named = options.find(Options.PLANS).orElse(Set.of());
        return Recipes.of((Aggregate) target, true).stream()
                .anyMatch(recipe -> recipe.reorders && named.contains(recipe.plan));
    }

    public void verify(Example example) {
        List<JobTrial> trials = trials(example);
        if (example.fails() && named.isEmpty() && session.asAggregate().isPresent()) {
            // Other plans regroup the rows, and need not meet the same exception.
            String asWritten =
                    example.scenario().hasRetractions()
                            ? "GROUP_BY_UPDATING"
                            : trials.get(0).name();
            trials =
                    trials.stream()
                            .filter(trial -> trial.name().equals(asWritten))
                            .collect(toList());
        }
        run(trials, example);
    }

    void run(List<JobTrial> trials, Example example) {
        int cuts = session.asAggregate().isPresent() && !example.fails() ? EXAMPLE_CUTS : 1;
        run(
                trials,
                IntStream.range(0, cuts)
                        .mapToObj(cut -> example.scenario().with(CUT, cut))
                        .collect(toList()));
    }

    private List<JobTrial> trials(@Nullable Example example) {
        return session.match(
                calls -> CallTrial.all(calls, laws, example),
                aggregate -> trials(aggregate, example),
                process -> ProcessTrial.all(process, laws, example));
    }

    private List<JobTrial> trials(AggregateSession aggregates, @Nullable Example example) {
        return Recipes.of(aggregates.aggregate(), new Applicability(aggregates).merges()).stream()
                .filter(recipe -> !aggregates.aggregate().isTable() || recipe.servesTableAggregates)
                .map(recipe -> new AggregateTrial(aggregates, laws, example, recipe))
                .collect(toList());
    }

    private void run(List<JobTrial> trials, List<Scenario> scenarios) {
        String function = session.target().name();
        TextTable table = new TextTable();
        table.add(
                session.<List<String>>match(
                        calls -> List.of("plan", "result", "calls"),
                        aggregate -> List.of("plan", "result", "retractions", "merges"),
                        process -> List.of("plan", "result", "rows")));
        named.stream()
                .filter(plan -> trials.stream().noneMatch(trial -> trial.name().equals(plan)))
                .forEach(plan -> skip(plan, "that plan is for another kind of function", table));
        boolean anyPassed = false;
        for (JobTrial trial : trials) {
            if (ledger.findings().isEmpty() && (named.isEmpty() || named.contains(trial.name()))) {
                anyPassed |= run(trial, scenarios, table);
            }
        }
        if (ledger.findings().isEmpty() && !anyPassed) {
            ledger.add(
                    new Finding("", function + " can run in no plan, so nothing was checked.")
                            .note(table.toString()));
        } else if (ledger.findings().isEmpty()) {
            ledger.note(
                    function + " on Flink " + EnvironmentInformation.getVersion() + "\n" + table);
        }
    }

    private boolean run(JobTrial trial, List<Scenario> scenarios, TextTable table) {
        Optional<String> reason =
                scenarios.isEmpty()
                        ? Optional.of("no scenario is left to run")
                        : trial.whyNot(scenarios);
        List<Verdict> verdicts =
                reason.map(why -> List.of(Verdict.undecided(why)))
                        .orElseGet(() -> search.check(trial, scenarios));
        if (!ledger.findings().isEmpty()) {
            trial.hint(ledger.findings().get(0));
            ledger.findings().get(0).note(Manual.see("cluster.md#reading-the-result"));
            return false;
        } else if (verdicts.stream().noneMatch(Verdict::passes)) {
            skip(trial.name(), verdicts.get(0).reason(), table);
            return false;
        }
        trial.missingProof()
                .ifPresent(
                        missing ->
                                ledger.add(
                                        new Finding(
                                                trial.name(),
                                                session.target().name()
                                                        + " was not put to the test: "
                                                        + missing
                                                        + ".")));
        table.add(
                Stream.concat(
                                Stream.of(trial.name(), "passed"),
                                trial.counts().stream().map(String::valueOf))
                        .collect(toList()));
        return true;
    }

    /** Fails if the test has asked for the plan by name. */
    private void skip(String plan, String reason, TextTable table) {
        if (named.contains(plan)) {
            ledger.add(
                    new Finding(
                            plan,
                            session.target().name() + " cannot run in this plan: " + reason + "."));
        }
        ledger.skip(plan, reason);
        table.add(plan, "not applicable: " + reason);
    }
}
