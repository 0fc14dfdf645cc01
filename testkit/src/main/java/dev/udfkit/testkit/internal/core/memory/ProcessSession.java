package dev.udfkit.testkit.internal.core.memory;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.function.ProcessInstance;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Plays timelines to a process table function. Its plain result is the table that a query would end
 * with, on the heap and without restores.
 */
public final class ProcessSession extends Session<ProcessInstance> {
    private final ProcessTarget process;
    private final Timelines timelines;
    private final Set<String> assumptions = new LinkedHashSet<>();
    private boolean hasEndlessTimers;

    ProcessSession(ProcessTarget process, Options options, List<Struct> samples) {
        super(process, options, samples);
        this.process = process;
        this.timelines = new Timelines(process.call());
    }

    public ProcessTarget process() {
        return process;
    }

    public ProcessCall call() {
        return process.call();
    }

    public Timelines timelines() {
        return timelines;
    }

    /** What a law has had to assume, for the report. Laws add to it. */
    public Set<String> assumptions() {
        return assumptions;
    }

    @Override
    public <T extends @Nullable Object> T match(
            Function<CallSession, T> ofCalls,
            Function<AggregateSession, T> ofAggregate,
            Function<ProcessSession, T> ofProcess) {
        return ofProcess.apply(this);
    }

    @Override
    ProcessInstance open(Origin origin, LocalContext given) {
        return process.open(origin, given, options());
    }

    @Override
    public Bag plain(Scenario scenario, ProcessInstance instance) {
        return play(
                        Timelines.without(ProcessCall.RESTORE, scenario),
                        new TimelinePlayer(process, instance, false, TimelinePlayer.FEW_TIMERS))
                .result();
    }

    /** With its restores. */
    public TimelineRun play(Scenario scenario, boolean onRocksDb) {
        return play(scenario, briefPlayer(onRocksDb));
    }

    /**
     * Without restores, and with all the timers that it sets unless they are known to have no end.
     */
    public TimelineRun playOut(Scenario scenario) {
        TimelineRun run = play(Timelines.without(ProcessCall.RESTORE, scenario), player(false));
        hasEndlessTimers |= isEndless(run);
        return run;
    }

    /** Timers that fill the time up to a row have an end, however many they are. */
    public static boolean isEndless(TimelineRun run) {
        return run.cutAt()
                .filter(
                        cut ->
                                cut.time <= cut.watermark
                                        || run.moments.stream()
                                                        .filter(
                                                                moment ->
                                                                        moment.key.equals(cut.key)
                                                                                && moment.time
                                                                                        == cut.time)
                                                        .count()
                                                > TimelinePlayer.FEW_TIMERS / 2
                                        || run.moments.stream()
                                                .allMatch(
                                                        moment ->
                                                                moment.step == null
                                                                        || !Timelines.isRow(
                                                                                moment.step)
                                                                        || moment.time < cut.time))
                .isPresent();
    }

    /**
     * A player for the caller to lead and to close. It waits for all timers, unless they are known
     * to have no end.
     */
    public TimelinePlayer player(boolean onRocksDb) {
        return hasEndlessTimers || options().get(Options.IGNORED_LAWS).containsKey("TimersEnd")
                ? briefPlayer(onRocksDb)
                : new TimelinePlayer(process, shared(), onRocksDb, TimelinePlayer.ENDLESS);
    }

    /** One that gives each key only a few timers. */
    public TimelinePlayer briefPlayer(boolean onRocksDb) {
        return new TimelinePlayer(process, shared(), onRocksDb, TimelinePlayer.FEW_TIMERS);
    }

    /** Plays the steps and then the remaining timers, and closes the player. */
    public TimelineRun play(Scenario scenario, TimelinePlayer player) {
        trace().show(player.run);
        try (player) {
            return player.play(scenario).end();
        } catch (FunctionFailure failure) {
            requireKnownColumns(failure);
            throw failure;
        }
    }

    /**
     * Where a column is a guess, a value of the wrong class or a missing field says nothing about
     * the function.
     */
    private void requireKnownColumns(FunctionFailure failure) {
        Throwable root = ExceptionUtils.getRootCause(failure.thrown());
        boolean isOfARow =
                Arrays.stream(root.getStackTrace())
                        .limit(1)
                        .anyMatch(frame -> frame.getClassName().equals(Row.class.getName()));
        boolean isOfAColumn =
                isOfARow
                        || root instanceof ClassCastException
                        || (failure.problem() == FunctionFailure.Problem.MISFIT
                                && !failure.isOverflow());
        List<TableArgument> guessed =
                call().tables.stream()
                        .filter(
                                table ->
                                        table.columnsAre == TableArgument.Provenance.GUESSED
                                                ? isOfAColumn
                                                : table.columnsAre == TableArgument.Provenance.READ
                                                        && isOfARow
                                                        && root instanceof IllegalArgumentException)
                        .collect(toList());
        if (!guessed.isEmpty()) {
            throw new Inconclusive(
                    "The check of "
                            + process.name()
                            + " is inconclusive: its code does not tell all of its columns.\n\nWith the guess below it "
                            + failure.describe()
                            + "\nName them, by correcting this:\n\n"
                            + guessed.stream()
                                    .map(
                                            table ->
                                                    "  .withColumnsOf("
                                                            + JavaSource.of(table.name)
                                                            + ", "
                                                            + JavaSource.of(table.columnsAsSql())
                                                            + ")\n")
                                    .collect(joining())
                            + "\n"
                            + Manual.see("process.md#columns-key-and-time"),
                    failure.thrown());
        }
    }
}
