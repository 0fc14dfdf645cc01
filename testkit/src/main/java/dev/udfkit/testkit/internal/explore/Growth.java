package dev.udfkit.testkit.internal.explore;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.Instance;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.probe.Observation;
import dev.udfkit.testkit.internal.probe.ProbedLoader;
import dev.udfkit.testkit.internal.probe.Site;
import dev.udfkit.testkit.internal.scenario.Guide;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.scenario.Slot;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Struct;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Grows one group, or one instance's history of calls, to find the sizes at which it changes. */
final class Growth {
    /** Past the caches of boxed numbers, and what a byte can count. */
    private static final int USUAL = 300;

    /** A library's sketch shows no branch when it turns dense. */
    private static final int WITH_A_LIBRARY = 5000;

    private static final int LARGEST = 75_000;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Runner runner;
    private final ScenarioGenerator generator;
    private final Guide guide;
    private final Corpus corpus;
    private final ProbedLoader loader;
    private final List<Integer> spread = new ArrayList<>();
    private final Struct base;
    private int threshold;
    private int limit = USUAL;

    Growth(
            Runner runner,
            ScenarioGenerator generator,
            Guide guide,
            Corpus corpus,
            ProbedLoader loader,
            Struct base) {
        this.runner = runner;
        this.generator = generator;
        this.guide = guide;
        this.corpus = corpus;
        this.loader = loader;
        this.base = base;
    }

    /**
     * @param effort 1 for the usual budget
     */
    void run(double effort) {
        chooseWhatToSpread();
        int largest = (int) (LARGEST * Math.max(1, Math.min(effort, 4)));
        loader.constants().forEach(constant -> aimAt(constant, largest));
        boolean aggregates = runner.session instanceof AggregateSession;
        boolean library =
                aggregates
                        && corpus.sites().stream()
                                .anyMatch(
                                        site ->
                                                site.kind() == Site.Kind.LIBRARY_CALL
                                                        && loader.isLibrary(site.owner()));
        threshold = library ? WITH_A_LIBRARY : 0;
        if (aggregates) {
            Lane lane =
                    runner.inTheCopy(
                            () ->
                                    ((AggregateSession) runner.session)
                                            .lane("group", Storage.OBJECT));
            grow(step -> lane.apply(step), () -> read(lane), largest);
        } else {
            runner.inTheCopy(() -> growCalls(runner.session, largest));
        }
        int past = Math.max(USUAL, threshold + threshold / 16 + 3);
        List<Struct> rows =
                IntStream.range(0, past * 3 / 2 + 1).mapToObj(this::nth).collect(toList());
        Collections.shuffle(rows, Seed.diceFor("large"));
        guide.setManyRows(rows);
    }

    private <I extends Instance> boolean growCalls(Session<I> session, int largest) {
        return session.onNew(
                session.options().get(Options.ORIGIN),
                instance -> {
                    grow(
                            step -> session.plain(new Scenario(List.of(step)), instance),
                            () -> {},
                            largest);
                    return true;
                });
    }

    /** A count is distinct in every row. A rank or a mode must stay as it is. */
    private void chooseWhatToSpread() {
        Run plain = runner.run(base, false);
        List<Slot> slots = generator.slots(base);
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            boolean takesAny =
                    IntStream.of(2, USUAL / 2, USUAL + 7)
                            .mapToObj(slot::nth)
                            .map(
                                    row ->
                                            row.filter(generator::admits)
                                                    .filter(
                                                            some ->
                                                                    guide.bounded(some)
                                                                            .equals(some))
                                                    .map(some -> runner.run(some, false)))
                            .allMatch(
                                    run ->
                                            run.filter(
                                                            other ->
                                                                    other.succeeded()
                                                                            && 4 * other.depth()
                                                                                    >= 3
                                                                                            * plain
                                                                                                    .depth()
                                                                            && other.trail.steps()
                                                                                    <= 4
                                                                                            * plain
                                                                                                    .trail
                                                                                                    .steps())
                                                    .isPresent());
            if (takesAny) {
                spread.add(i);
            }
        }
    }

    private Struct nth(int index) {
        Struct row = base;
        for (int place : spread) {
            List<Slot> slots = generator.slots(row);
            Struct before = row;
            row =
                    place < slots.size()
                            ? slots.get(place).nth(index).filter(generator::admits).orElse(before)
                            : row;
        }
        return guide.bounded(row);
    }

    private void grow(Consumer<Step> add, Runnable read, int largest) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Map<Site, List<@Nullable Object>> compared = new HashMap<>();
        for (int size = 1; size <= limit && !runner.wasCutShort(); size++) {
            Scenario next = Scenario.inserting(List.of(nth(size - 1)));
            boolean reads = Integer.bitCount(size) == 1 || size == limit;
            Run run =
                    runner.watch(
                            next,
                            reads,
                            () -> {
                                add.accept(next.steps().get(0));
                                if (reads) {
                                    read.run();
                                }
                                return null;
                            });
            aimAtFixedOperands(run, compared, largest);
            if (!run.succeeded() || !corpus.knows(run.trail)) {
                // What the row does by itself has nothing to do with the size.
                Run alone = runner.run(next, false);
                corpus.offer(alone);
                if (alone.succeeded() && (corpus.mark(run.trail) || !run.succeeded())) {
                    threshold = Math.max(threshold, size);
                    limit = run.succeeded() ? Math.max(limit, Math.min(largest, 2 * size + 1)) : 0;
                }
            }
            if (size % 64 == 0 && System.nanoTime() > deadline && !Seed.fixesTheCount()) {
                return;
            }
        }
    }

    private void read(Lane lane) {
        AggregateSession lanes = (AggregateSession) runner.session;
        lane.value();
        if (lanes.abilities().merges()) {
            Lane total = lanes.lane("total", Storage.OBJECT);
            total.merge(lane);
            total.merge(lane);
            total.value();
        }
    }

    /** A capacity need not be written in the code: it is what a growing number is held against. */
    private void aimAtFixedOperands(
            Run run, Map<Site, List<@Nullable Object>> compared, int largest) {
        for (Observation seen : run.trail.observations()) {
            if (seen.site().kind() == Site.Kind.COMPARISON
                    || seen.site().kind() == Site.Kind.ARITHMETIC) {
                List<@Nullable Object> first =
                        compared.computeIfAbsent(seen.site(), unused -> seen.operands());
                for (int side = 0; side < 2; side++) {
                    if (Objects.equals(first.get(side), seen.operands().get(side))
                            && !first.equals(seen.operands())) {
                        aimAt(first.get(side), largest);
                    }
                }
            }
        }
    }

    private void aimAt(@Nullable Object constant, int largest) {
        if ((constant instanceof Integer || constant instanceof Long)
                && ((Number) constant).longValue() < largest) {
            limit = (int) Math.max(limit, ((Number) constant).longValue() + 2);
        }
    }
}
