package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import dev.udfkit.testkit.internal.laws.Laws;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs an aggregate by one recipe, and holds every window and frame to a fresh accumulation. */
final class AggregateTrial extends JobTrial {
    private static final Verbatim NO_ROW = new Verbatim("no row");

    /**
     * Of frames longer than this, a few dozen are recomputed. All of them would take quadratic
     * time.
     */
    private static final int LONG_FRAME = 256;

    private static final int LONG_FRAMES_CHECKED = 32;

    private final AggregateSession session;
    private final Recipe recipe;
    private final Applicability applicability;
    private final List<Scenario> completed = new ArrayList<>();
    private Evidence evidence = Evidence.NONE;
    private @Nullable AggregateJob lastJob;

    AggregateTrial(AggregateSession session, Laws laws, @Nullable Example example, Recipe recipe) {
        super(session, laws, example, recipe.plan);
        this.session = session;
        this.recipe = recipe;
        this.applicability = new Applicability(session);
    }

    @Override
    Optional<String> whyNot(List<Scenario> scenarios) {
        return applicability.whyNot(
                recipe,
                scenarios.stream()
                        .map(scenario -> applicability.feed(recipe, scenario))
                        .collect(toList()));
    }

    @Override
    List<Scenario> feed(List<Scenario> scenarios) {
        return scenarios.stream()
                .map(scenario -> applicability.feed(recipe, scenario))
                .filter(scenario -> scenario.size() > 0 || recipe.minimumRows == 0)
                .sorted(Comparator.comparingInt(Scenario::size))
                .collect(toList());
    }

    @Override
    List<Verdict> execute(List<Scenario> fed) {
        AggregateJob job = new AggregateJob(session, recipe, fed);
        lastJob = job;
        job.run();
        evidence = evidence.plus(job.evidence());
        completed.addAll(fed);
        if (example != null) {
            example.offerMetrics(() -> metricsOfOnePass(example.scenario()));
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (int key = 0; key < fed.size() && (key == 0 || !verdicts.get(key - 1).fails()); key++) {
            verdicts.add(check(job, key, fed.get(key)));
        }
        return verdicts;
    }

    /** Flink cannot make every plan for every type. */
    @Override
    Optional<String> excuse(JobFailure failure, List<Scenario> fed) {
        return recipe.plainest || !session.aggregate().isSql()
                ? Optional.empty()
                : unplannable(failure);
    }

    @Override
    @Nullable Struct lastRow(Scenario scenario) {
        Struct witnessed = requireNonNull(lastJob).lastRow();
        try {
            // In some plans no witness sees the rows beside the function.
            if (witnessed == null) {
                session.groupByAccumulation("group", Storage.OBJECT).applyAll(scenario.steps());
            }
            return witnessed;
        } catch (FunctionFailure failure) {
            return failure.row();
        }
    }

    @Override
    Finding describe(Finding finding, @Nullable Scenario scenario) {
        return finding.fact("plan", finding.mismatch().isPresent() ? "" : recipe.title)
                .fact("rows", scenario == null ? "" : recipe.query.describe(scenario))
                .shownBy(
                        scenario == null ? new Scenario(List.of()) : scenario,
                        requireNonNull(lastJob).describe());
    }

    @Override
    List<Long> counts() {
        return List.of(evidence.retractions, evidence.merges);
    }

    @Override
    Optional<String> missingProof() {
        return evidence.missing(recipe, completed)
                .map(missing -> "in " + recipe.title + ", " + missing);
    }

    @Override
    void hint(Finding finding) {
        Scenario scenario = finding.scenario();
        if (finding.mismatch().isEmpty()
                || scenario.size() == 0
                || (example != null && example.fails())) {
            return;
        }
        List<Struct> reversed = new ArrayList<>(scenario.survivingRows());
        Collections.reverse(reversed);
        if (recipe.reorders
                && session.plainFailure(scenario).isEmpty()
                && session.plainFailure(Scenario.inserting(reversed)).isEmpty()
                && judge.isResultOf(
                                scenario.survivors(), session.plain(Scenario.inserting(reversed)))
                        .fails()) {
            finding.note(
                    "This plan reorders rows, and the function depends on their order.\nIf they tie, say allowingTies(). If order is meant to count, say orderSensitive().");
        } else if (run(List.of(scenario)).stream().allMatch(Verdict::passes)) {
            finding.note(
                    "These rows go wrong only in a job with other groups.\nLook for state in a field of the function, or in a static one.");
        }
    }

    /** The plans run an example several times over, so its metrics take a job of their own. */
    private Metrics metricsOfOnePass(Scenario rows) {
        Recipe plainest = Recipes.of(session.aggregate(), false).get(0);
        AggregateJob job =
                new AggregateJob(
                        session,
                        plainest,
                        List.of(applicability.retracts() ? rows : rows.survivors()));
        try {
            job.run();
        } catch (JobFailure failure) {
            throw new AssertionError(
                    session.target().name() + " " + failure.describe(), failure.rootCause());
        }
        return job.metrics();
    }

    private Verdict check(AggregateJob job, int key, Scenario scenario) {
        if (recipe.plainest) {
            // State in the function would spoil the expectation just as it spoils the job's result.
            session.renew();
        }
        Map<Object, List<Step>> slots = job.slots(key);
        Set<Object> all = new LinkedHashSet<>(slots.keySet());
        all.addAll(job.results(key).keySet());
        int left = all.size();
        for (Object slot : all) {
            List<Step> steps = slots.get(slot);
            Bag rows = job.results(key).getOrDefault(slot, new Bag());
            boolean sampled = --left % (1 + all.size() / LONG_FRAMES_CHECKED) == 0;
            if ((sampled || steps == null || steps.size() <= LONG_FRAME)
                    && compare(job, scenario, steps, rows).fails()) {
                // Earlier scenarios may have left something in our own instance of the function.
                session.renew();
                Verdict verdict = compare(job, scenario, steps, rows);
                if (verdict.fails()) {
                    return report(
                            verdict,
                            scenario,
                            "in " + recipe.title,
                            recipe.query.describeSlot(slot));
                }
            }
        }
        return Verdict.PASSED;
    }

    /** The steps are null for a slot that should have no row. */
    private Verdict compare(
            AggregateJob job, Scenario scenario, @Nullable List<Step> steps, Bag rows) {
        session.newTrace();
        if (example != null && example.fails()) {
            return Example.didNotThrow(rows);
        } else if (steps == null) {
            return rows.equals(new Bag()) ? Verdict.PASSED : Verdict.wrong(NO_ROW, "", rows);
        }
        Scenario slot = scenario.withSteps(steps);
        try {
            if (!session.aggregate().isTable() && rows.rows().size() != 1) {
                return Verdict.wrong(
                        session.plain(slot), "in one row", rows.rows().isEmpty() ? NO_ROW : rows);
            }
            Object actual = session.aggregate().isTable() ? rows : rows.rows().get(0);
            if (job.flattensResults()
                    && actual instanceof Struct
                    && ((Struct) actual).fields().stream().allMatch(Objects::isNull)
                    && session.plain(slot) == null) {
                actual = null;
            }
            return example != null && slot.survivors().size() == scenario.survivors().size()
                    ? judge.meets(example.result(), actual, scenario)
                    : judge.isResultOf(slot, scenario, actual);
        } catch (FunctionFailure failure) {
            return judge.thrown(failure, slot);
        }
    }
}
