package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Observation;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.code.probe.ProbedLoader;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.Instance;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Grows one group, or one instance's history of calls, to find the sizes at which it changes. */
final class Growth {
    /** Past the caches of boxed numbers, and what a byte can count. */
    private static final int USUAL = 300;

    /** A library's sketch shows no branch when it turns dense. */
    private static final int WITH_A_LIBRARY = 5000;

    private static final int LARGEST = 75_000;
    private static final int LONGEST_TIMELINE = 1000;
    private static final int MOST_EFFORT = 4;

    private final CopyRunner runner;
    private final Corpus corpus;
    private final DistinctRows rows;
    private final int largest;

    /** The first operands that each comparison has had. */
    private final Map<Probe, List<@Nullable Object>> compared = new HashMap<>();

    private int threshold;
    private int limit = USUAL;

    /**
     * @param effort 1 for the usual budget
     */
    Growth(CopyRunner runner, Corpus corpus, DistinctRows rows, double effort) {
        this.runner = runner;
        this.corpus = corpus;
        this.rows = rows;
        this.largest = (int) (LARGEST * Math.max(1, Math.min(effort, MOST_EFFORT)));
    }

    /** Half as many rows again as it takes to pass the last threshold. */
    List<Struct> run(ProbedLoader loader) {
        loader.constants().forEach(this::aimAt);
        threshold =
                runner.inTheCopy(
                        () ->
                                runner.session.match(
                                        this::growCalls,
                                        this::growGroup,
                                        process -> thresholdOfATimeline(loader)));
        int past = Math.max(USUAL, threshold + threshold / 16 + 3);
        List<Struct> many =
                IntStream.rangeClosed(0, past * 3 / 2).mapToObj(rows::at).collect(toList());
        Collections.shuffle(many, Seed.randomFor("large"));
        return many;
    }

    /** Each row would need the whole timeline again, so the code's own numbers have to tell. */
    private static int thresholdOfATimeline(ProbedLoader loader) {
        return loader.constants().stream()
                .filter(Integer.class::isInstance)
                .mapToInt(Integer.class::cast)
                .filter(size -> size <= LONGEST_TIMELINE)
                .max()
                .orElse(0);
    }

    private int growGroup(AggregateSession session) {
        threshold =
                corpus.librariesCalled().anyMatch(session.code()::isLibrary) ? WITH_A_LIBRARY : 0;
        Accumulation accumulation = session.accumulation("group", Storage.OBJECT);
        return grow(
                (step, closely) -> {
                    accumulation.apply(step);
                    if (closely) {
                        read(session, accumulation);
                    }
                });
    }

    private <I extends Instance> int growCalls(Session<I> session) {
        Function<I, Integer> calls =
                instance ->
                        grow(
                                (step, closely) ->
                                        session.plain(new Scenario(List.of(step)), instance));
        return session.onNew(session.options().get(Options.ORIGIN), calls);
    }

    /**
     * Looks closely each time that the size has doubled. Returns the last size at which something
     * was new.
     */
    private int grow(BiConsumer<Step, Boolean> add) {
        Budget.Timer timer = runner.session.budget().start(Budget.Work.GROWTH);
        int size = 0;
        while (++size <= limit && !runner.wasCutShort() && !timer.isSpent()) {
            Scenario next = Scenario.inserting(List.of(rows.at(size - 1)));
            boolean closely = Integer.bitCount(size) == 1 || size == limit;
            Run run = runner.watch(next, closely, () -> add.accept(next.steps().get(0), closely));
            run.trace.observations().forEach(this::aimAtAFixedOperand);
            if (isNewsOfTheSize(run)) {
                threshold = Math.max(threshold, size);
                limit = run.succeeded() ? Math.max(limit, Math.min(largest, 2 * size + 1)) : 0;
            }
        }
        return threshold;
    }

    /** What the last row does by itself has nothing to do with the size. */
    private boolean isNewsOfTheSize(Run run) {
        if (run.succeeded() && corpus.knows(run.trace)) {
            return false;
        }
        Run alone = runner.run(run.scenario, false);
        corpus.offer(alone);
        return alone.succeeded() && (corpus.mark(run.trace) || !run.succeeded());
    }

    private static void read(AggregateSession session, Accumulation accumulation) {
        accumulation.value();
        if (session.abilities().merges()) {
            Accumulation total = session.accumulation("total", Storage.OBJECT);
            total.merge(accumulation);
            total.merge(accumulation);
            total.value();
        }
    }

    /** A capacity need not be written in the code: it is what a growing number is held against. */
    private void aimAtAFixedOperand(Observation seen) {
        if (seen.site().kind() == Probe.Kind.COMPARISON
                || seen.site().kind() == Probe.Kind.ARITHMETIC) {
            List<@Nullable Object> first =
                    compared.computeIfAbsent(seen.site(), unused -> seen.operands());
            for (int side = 0; side < 2 && !first.equals(seen.operands()); side++) {
                if (Objects.equals(first.get(side), seen.operands().get(side))) {
                    aimAt(first.get(side));
                }
            }
        }
    }

    private void aimAt(@Nullable Object constant) {
        if ((constant instanceof Integer || constant instanceof Long)
                && ((Number) constant).longValue() < largest) {
            limit = (int) Math.max(limit, ((Number) constant).longValue() + 2);
        }
    }
}
