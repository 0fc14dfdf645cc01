package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelinePlayer;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;

/**
 * Stores the state and the timers of a process table function as a savepoint of Flink's operator.
 */
final class TimelineRecorder extends Recorder {
    private final ProcessSession process;

    TimelineRecorder(ProcessSession session) {
        super(session);
        this.process = session;
    }

    @Override
    Map<String, LogicalType> stateTypes() {
        Map<String, LogicalType> types = new LinkedHashMap<>();
        process.process()
                .plan()
                .stateTypes()
                .forEach((name, type) -> types.put(name, type.getLogicalType()));
        return types;
    }

    @Override
    boolean needsTheSameFields() {
        return false;
    }

    /** A savepoint holds neither the watermark nor the clock. */
    @Override
    Scenario usable(Scenario scenario) {
        Scenario calm =
                process.timelines()
                        .withoutLateRows(
                                Timelines.without(
                                        ProcessCall.ELAPSE,
                                        Timelines.without(ProcessCall.RESTORE, scenario)));
        return calm.withSteps(process.timelines().withWholeUpdates(calm));
    }

    @Override
    byte[] store(List<Step> steps) {
        try (TimelinePlayer player = process.briefPlayer(false)) {
            return through(DeflaterInputStream::new, player.play(steps).savepoint());
        }
    }

    @Override
    Object goOn(byte[] state, List<Step> steps, boolean onRocksDb) {
        try (TimelinePlayer player = process.briefPlayer(onRocksDb)) {
            player.restore(through(InflaterInputStream::new, state));
            return player.play(steps).end().result();
        }
    }

    @Override
    Map<String, List<Step>> sequels(List<Step> before, List<Step> after) {
        Map<String, List<Step>> sequels = new LinkedHashMap<>();
        sequels.put(RESTORED, List.of());
        long latest = before.stream().mapToLong(Timelines::time).max().orElseThrow();
        sequels.put(
                MORE_ROWS,
                after.isEmpty()
                        ? before.stream()
                                .filter(
                                        step ->
                                                Timelines.isRow(step)
                                                        && step.kind() == RowKind.INSERT)
                                .map(row -> Timelines.at(latest + 1, row))
                                .collect(toList())
                        : after);
        return sequels;
    }

    /** Most of a savepoint is the names of its serializers, so it is deflated. */
    private static byte[] through(UnaryOperator<InputStream> filter, byte[] bytes) {
        try (InputStream in = filter.apply(new ByteArrayInputStream(bytes))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
