package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.code.probe.ProbedLoader;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.scenario.Draw;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** The search of one overload: it keeps the inputs that do something new, and varies those. */
final class Exploration {
    private static final int PLAIN_ROWS = 100;
    private static final int FEWEST_PLAIN_ROWS = 10;
    private static final int PLAIN_GROUPS = 40;
    private static final int PLAIN_TIMELINES = 200;
    private static final int LONGEST_GROUP = 24;

    /** So many rows get every format, and so many every landmark. */
    private static final int ROWS_SURVEYED = 4;

    /** A site's clues are followed for so many inputs. After that, only by chance. */
    private static final int INPUTS_OF_A_SITE = 6;

    private static final int LONGEST_CHASE = 10;

    /** Runs without news after which the search ends, with lines left and without. */
    private static final int PATIENCE = 1500;

    private static final int PATIENCE_WHEN_DONE = 150;

    private final Options options;
    private final ScenarioGenerator generator;
    private final FoundInputs foundInputs;
    private final CopyRunner runner;
    private final ProbedLoader loader;
    private final double effort;
    private final Random random = Seed.randomFor("exploration");
    private final Corpus corpus;
    private final ArgumentBounds argumentBounds;
    private final Texts texts;
    private final Clues clues;
    private final Mutations mutations;
    private final StandardRows standardRows;
    private final Deque<Run> pending = new ArrayDeque<>();
    private final Map<Probe, Integer> followed = new HashMap<>();
    private final Set<List<Struct>> tried = new HashSet<>();
    private int namesFollowed;
    private long furthest;
    private int surveyed;
    private int deepestSurveyed = -1;

    Exploration(
            Overload overload,
            Options options,
            CopyRunner runner,
            ProbedLoader loader,
            double effort) {
        this.options = options;
        this.generator = overload.generator();
        this.foundInputs = overload.foundInputs();
        this.runner = runner;
        this.loader = loader;
        this.effort = effort;
        this.corpus = new Corpus(foundInputs);
        this.argumentBounds = new ArgumentBounds(runner, generator, foundInputs);
        this.texts = new Texts(loader::constants);
        this.clues = new Clues(texts, runner.session.code(), loader, corpus::isExhausted);
        this.standardRows = new StandardRows(generator, random);
        this.mutations = new Mutations(texts, random);
    }

    /** Fills the found inputs, and returns what the report should say about it. */
    List<String> run() {
        seed();
        followPending();
        if (runner.session.takesGroups()) {
            boolean retracts =
                    runner.session
                            .asAggregate()
                            .filter(groups -> runner.inTheCopy(groups::abilities).retracts())
                            .isPresent();
            Shape groups = Shape.INSERTS.withRetractions(retracts).upTo(LONGEST_GROUP);
            int count = runner.session.asProcess().isPresent() ? PLAIN_TIMELINES : PLAIN_GROUPS;
            IntStream.range(0, count).forEach(i -> attempt(generator.next(random, groups), false));
        }
        corpus.deepest(ROWS_SURVEYED)
                .forEach(run -> standardRows.atEachLandmark(run.row()).forEach(this::attempt));
        followPending();
        wander();
        plainRow().ifPresent(this::grow);
        return argumentBounds.notes();
    }

    /** Follows the clues from a scenario that the laws have met, for the probes' sake. */
    void resume(Scenario scenario) {
        attempt(scenario, false);
        followPending();
        wander();
    }

    /** A few rows that the function takes, on different paths. */
    List<Struct> mainRows() {
        return corpus.deepest(Integer.MAX_VALUE).stream()
                .map(run -> foundInputs.bounded(run.row()))
                .filter(row -> generator.causesNoRounding(row) && !generator.hasGeneratedNull(row))
                .limit(ROWS_SURVEYED)
                .collect(toList());
    }

    /**
     * A row of the main path that every law can take, unless the function is too costly for many.
     */
    private Optional<Struct> plainRow() {
        return corpus.deepest(runner.wasCutShort() ? 0 : Integer.MAX_VALUE).stream()
                .map(run -> foundInputs.bounded(run.row()))
                .filter(generator::causesNoRounding)
                .min(Comparator.comparing(generator::hasGeneratedNull));
    }

    private void grow(Struct row) {
        DistinctRows rows = new DistinctRows(runner, generator, foundInputs, row);
        foundInputs.setManyRows(new Growth(runner, corpus, rows, effort).run(loader));
    }

    /** Runs rows of modest numbers, since nothing is known yet of what larger ones cost. */
    private List<Run> runPlainRows() {
        FoundInputs modest = new FoundInputs();
        for (int position = 0;
                position < runner.session.signature().arguments().size();
                position++) {
            if (!options.get(Options.INPUTS).containsKey(position)) {
                modest.bound(
                        position,
                        any -> any.atLeast(-ArgumentBounds.MODEST).atMost(ArgumentBounds.MODEST));
            }
        }
        List<Run> plain = new ArrayList<>();
        Budget.Timer timer = runner.session.budget().start(Budget.Work.PLAIN_ROWS);
        for (int stopped = 0; plain.size() < PLAIN_ROWS && stopped < 2 && !runner.isSpent(); ) {
            // A slow function must have time left for its clues.
            if (plain.size() >= FEWEST_PLAIN_ROWS && timer.isSpentAfter(plain.size())) {
                break;
            }
            Scenario one = generator.next(random, Shape.INSERTS.withSmallNumbers().upTo(1));
            Run run = runner.run(modest.bounded(one.steps().get(0).row()), false);
            plain.add(run);
            stopped += run.wasStopped() ? 1 : 0;
        }
        return plain;
    }

    private void seed() {
        List<Run> plain = runPlainRows();
        // Of the rows that take one way the first is kept, and a NULL or a gap gives no clue.
        plain.sort(
                Comparator.comparing(
                        run ->
                                PlainValues.leaves(run.row())
                                        .anyMatch(leaf -> leaf == null || leaf.equals(""))));
        corpus.seed(plain);
        // A cost may be a count times a length, so the longest row is grown too.
        plain.stream()
                .filter(run -> run.succeeded() && !PlainValues.hasNull(run.row()))
                .max(Comparator.comparingInt(run -> run.row().toString().length()))
                .ifPresent(argumentBounds::examine);
        plain.stream().filter(Run::wasStopped).forEach(argumentBounds::examine);
        corpus.kept.forEach(argumentBounds::examine);
        pending.addAll(corpus.kept);
    }

    /** Empty if the scenario was not worth a run. */
    @CanIgnoreReturnValue
    private Optional<Run> attempt(Scenario candidate, boolean listening) {
        Scenario scenario =
                candidate.withSteps(
                        candidate.steps().stream()
                                .map(step -> step.withRow(foundInputs.bounded(step.row())))
                                .collect(toList()));
        if (runner.isSpent()
                || !scenario.addedRows().stream().allMatch(generator::admits)
                || (scenario.size() == 1 && !tried.add(scenario.addedRows()))) {
            return Optional.empty();
        }
        Run run = runner.run(scenario, listening);
        boolean kept = corpus.offer(run);
        if (kept || ArgumentBounds.isFarTooCostly(run)) {
            argumentBounds.examine(run);
        }
        if (kept && !run.wasStopped()) {
            pending.add(run);
        }
        return Optional.of(run);
    }

    private void attempt(Struct row) {
        attempt(Scenario.inserting(List.of(row)), false);
    }

    private void followPending() {
        while (!pending.isEmpty() && !runner.isSpent()) {
            Run input = pending.remove();
            if (input.wasStopped()) {
                continue;
            }
            texts.refresh();
            Run heard = runner.run(input.scenario, true);
            Struct row = anyRow(heard);
            List<Clue> found = clues.of(heard.trace, generator.slots(row));
            // A document that has new names, or gets further, is worth completing again.
            if (clues.namesKnown() > namesFollowed
                    || (namesFollowed > 0 && heard.trace.steps() > furthest)) {
                found.stream()
                        .filter(clue -> clue.isFormat)
                        .forEach(clue -> followed.remove(clue.site));
                namesFollowed = clues.namesKnown();
                furthest = Math.max(furthest, heard.trace.steps());
            }
            found.stream()
                    .map(clue -> clue.site)
                    .distinct()
                    .forEach(site -> followed.merge(site, 1, Integer::sum));
            for (Clue clue : found) {
                boolean isFresh = followed.getOrDefault(clue.site, 0) <= INPUTS_OF_A_SITE;
                for (int i = 0; isFresh && i < clue.tries(); i++) {
                    chase(heard, row, clue);
                }
            }
            if (input.isOfOneRow()
                    && !row.fields().contains(null)
                    && input.depth() > deepestSurveyed
                    && surveyed++ < ROWS_SURVEYED) {
                deepestSurveyed = input.depth();
                standardRows.inEachFormat(row).forEach(this::attempt);
            }
        }
    }

    /**
     * Follows a clue, and then the last clue of each run that gets further. A loop over four fields
     * shows nothing new until the fourth is right.
     */
    private void chase(Run from, Struct row, Clue first) {
        Run parent = from;
        Struct old = row;
        Clue clue = first;
        for (int round = 0; round < LONGEST_CHASE; round++) {
            Struct changed = foundInputs.bounded(clue.follow(random));
            int kept = corpus.kept.size();
            Run run = attempt(replacing(parent.scenario, old, changed), true).orElse(null);
            if (run == null || run.wasStopped()) {
                return;
            }
            if (clue.isFormat && run.depth() >= parent.depth()) {
                corpus.pool(clue.site, run);
            }
            int names = clues.namesKnown();
            List<Clue> next = clues.of(run.trace, generator.slots(changed));
            if (clues.namesKnown() > names) {
                pending.addFirst(run);
                return;
            } else if (next.isEmpty()
                    || corpus.kept.size() > kept
                    || run.trace.steps() <= parent.trace.steps()) {
                return;
            }
            Probe last = next.get(next.size() - 1).site;
            List<Clue> latest =
                    next.subList(Math.max(0, next.size() - 3), next.size()).stream()
                            .filter(other -> other.site == last)
                            .collect(toList());
            clue =
                    last.kind() == Probe.Kind.LIBRARY_CALL
                            ? next.get(next.size() - 1)
                            : Draw.pick(random, latest);
            parent = run;
            old = changed;
        }
    }

    /** Varies the kept inputs, the later ones more often, until that has long shown nothing. */
    private void wander() {
        Shape anyRow =
                Shape.INSERTS
                        .withAnyNumbers()
                        .upTo(runner.session.asProcess().isPresent() ? LONGEST_GROUP : 1);
        boolean sampled =
                options.get(Options.INPUTS).values().stream()
                        .anyMatch(input -> input.form() == Input.Form.SAMPLES);
        int patience = patience();
        for (int idle = 0; idle < patience && !runner.isSpent() && !corpus.kept.isEmpty(); idle++) {
            int kept = corpus.kept.size();
            Run input = corpus.kept.get(Math.max(random.nextInt(kept), random.nextInt(kept)));
            Struct row = anyRow(input);
            List<Slot> slots = generator.slots(row);
            if (slots.isEmpty() || input.wasStopped() || random.nextInt(8) == 0) {
                attempt(generator.next(random, anyRow), false);
            } else if (random.nextInt(6) == 0) {
                Struct start =
                        random.nextBoolean()
                                ? row
                                : foundInputs.bounded(mutations.vary(slots, slots));
                Run heard = runner.run(replacing(input.scenario, row, start), true);
                List<Clue> found = clues.of(heard.trace, generator.slots(start));
                if (!found.isEmpty()) {
                    chase(heard, start, Draw.pick(random, found));
                }
            } else {
                Struct varied =
                        mutations.vary(
                                slots, generator.slots(anyRow(Draw.pick(random, corpus.kept))));
                attempt(replacing(input.scenario, row, varied), false)
                        .filter(run -> sampled)
                        .ifPresent(run -> corpus.pool(run.depth(), run));
            }
            followPending();
            if (corpus.kept.size() > kept) {
                idle = 0;
                patience = patience();
            }
        }
    }

    private int patience() {
        return (int)
                (effort
                        * (loader.reached().coverage().linesNotRun().isEmpty()
                                ? PATIENCE_WHEN_DONE
                                : PATIENCE));
    }

    private Struct anyRow(Run run) {
        return Draw.pick(
                        random,
                        runner.session.asProcess().isPresent()
                                ? Timelines.keeping(run.scenario, Timelines::isRow).steps()
                                : run.scenario.steps())
                .row();
    }

    /** Everywhere, so that retractions still match. */
    private static Scenario replacing(Scenario scenario, Struct old, Struct changed) {
        return scenario.withSteps(
                scenario.steps().stream()
                        .map(step -> step.row().equals(old) ? step.withRow(changed) : step)
                        .collect(toList()));
    }
}
