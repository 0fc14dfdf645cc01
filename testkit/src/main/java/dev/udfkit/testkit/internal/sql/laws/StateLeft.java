package dev.udfkit.testkit.internal.sql.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Dataflow;
import dev.udfkit.testkit.internal.cluster.Playback;
import dev.udfkit.testkit.internal.cluster.StateEntry;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.sql.query.JobOutput;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.query.RunSetup;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the keyed state and the timers that a job holds once its script has been played. */
public final class StateLeft {
    /** A timer may set another, but a chain this long is taken to be endless. */
    private static final int MOST_ROUNDS_OF_TIMERS = 20;

    private static final int MOST_LINES = 20;
    private static final long FAR_FUTURE = Long.MAX_VALUE / 2;

    private StateLeft() {}

    /** Looks at the operators that call this function, or at all of them. */
    public static Optional<Finding> in(List<JobRunner> runners, Optional<String> function) {
        Predicate<Dataflow.Operator> meant =
                operator ->
                        operator.isKeyed
                                && function.map(
                                                name ->
                                                        Nondeterminism.calls(
                                                                operator.description, name))
                                        .orElse(true);
        List<String> obstacles = new ArrayList<>();
        boolean lookedAtAny = false;
        for (JobRunner runner : runners) {
            Optional<String> obstacle = QueryLaws.obstacle(runner);
            if (obstacle.isPresent()) {
                obstacles.add(runner.job.notPutToTheTest(obstacle.get()));
                continue;
            }
            List<StateEntry> left = new ArrayList<>();
            boolean timePasses = !runner.timeline.endsWithWatermark();
            JobOutput run =
                    runner.run(
                            RunSetup.IN_ORDER,
                            playback -> {
                                left.addAll(census(playback, meant, timePasses));
                                playback.abandon();
                            });
            lookedAtAny |= function.isEmpty() || run.dataflow.operators().anyMatch(meant);
            if (!left.isEmpty()) {
                return Optional.of(Finding.of(report(runner.job.place(), left, timePasses)));
            }
        }
        if (!lookedAtAny) {
            throw new Mistake(
                    "queries.md#state-that-is-left",
                    obstacles.isEmpty()
                            ? "No operator with keyed state calls a function named "
                                    + function.orElse("")
                                    + ". Give its name in SQL."
                            : String.join("\n", obstacles));
        }
        return Optional.empty();
    }

    private static List<StateEntry> census(
            Playback playback, Predicate<Dataflow.Operator> meant, boolean timePasses) {
        List<StateEntry> all = playback.state();
        long watermark = Long.MIN_VALUE;
        for (int round = 0; timePasses && round < MOST_ROUNDS_OF_TIMERS; round++) {
            long lastTimer =
                    all.stream()
                            .flatMapToLong(entry -> entry.timer.stream())
                            .filter(time -> time < FAR_FUTURE)
                            .max()
                            .orElse(Long.MIN_VALUE);
            if (lastTimer <= watermark) {
                break;
            }
            watermark = lastTimer;
            playback.advanceEventTime(watermark);
            all = playback.state();
        }
        return all.stream().filter(entry -> meant.test(entry.operator)).collect(toList());
    }

    private static Report report(String place, List<StateEntry> left, boolean timePassed) {
        long timers = left.stream().filter(entry -> entry.timer.isPresent()).count();
        TextTable table = new TextTable();
        table.add("operator", "key", "left");
        left.stream()
                .map(entry -> List.of(nameOf(entry.operator), ValueText.of(entry.key), what(entry)))
                .sorted(Comparator.comparing(List::toString))
                .limit(MOST_LINES)
                .forEach(table::add);
        return new Report(
                        String.format(
                                "The SQL in %s leaves %s and %s %s.",
                                place,
                                Report.count(left.size() - timers, "state"),
                                Report.count(timers, "timer"),
                                timePassed
                                        ? "however much event time passes"
                                        : "at its last watermark"))
                .paragraph(table)
                .paragraph(
                        "A process table function releases a key with clearAllState() and clearTimer(...). State with a TTL goes after elapse(...). To look at one function only, use leavesNoState(name).")
                .paragraph(Manual.see("queries.md#state-that-is-left"));
    }

    private static String what(StateEntry entry) {
        return entry.timer.isPresent()
                ? "a timer at " + Instant.ofEpochMilli(entry.timer.getAsLong())
                : "the state " + entry.state;
    }

    /** Without the number that Flink appends, which grows with each job of the JVM. */
    private static String nameOf(Dataflow.Operator operator) {
        return operator.name.replaceFirst("\\[\\d+]$", "");
    }
}
