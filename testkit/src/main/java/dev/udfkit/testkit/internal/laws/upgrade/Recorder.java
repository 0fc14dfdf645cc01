package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes the recording of one overload, and replays a recorded group on today's code. */
final class Recorder {
    static final String RESTORED = "restored";

    private static final int GROUPS = 4;
    private static final int ATTEMPTS = 1000;
    private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+(E-?\\d+)?");
    private static final MathContext DIGITS_COMPARED = new MathContext(9);

    private final AggregateSession session;
    private final Signature signature;

    Recorder(AggregateSession session) {
        this.session = session;
        this.signature = session.signature();
    }

    /** The overload's types, without any group. */
    RecordedState describe() {
        RecordedState recording =
                new RecordedState(
                        signature.arguments().stream()
                                .map(
                                        type ->
                                                String.join(
                                                        " ",
                                                        new StateLayout("", type.logicalType())
                                                                .fields()
                                                                .values()))
                                .collect(joining(", ", "(", ")")));
        StateLayout layout =
                new StateLayout("accumulator", signature.accumulator().getLogicalType());
        recording.fields.putAll(layout.fields());
        recording.rawFields.putAll(layout.rawFields());
        return recording;
    }

    RecordedState record(ScenarioGenerator generator) {
        RecordedState recording = describe();
        Random random = Seed.randomFor("recording");
        Set<@Nullable Object> results = new HashSet<>();
        for (int attempt = 0; attempt < ATTEMPTS && recording.groups.size() < GROUPS; attempt++) {
            Scenario scenario =
                    generator.next(random, Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(8));
            // Groups that differ in their results can tell more changes apart.
            if (scenario.size() >= 3
                    && session.plainFailure(scenario).isEmpty()
                    && (results.add(session.plain(scenario)) || attempt > ATTEMPTS / 2)) {
                Struct first = scenario.steps().get(0).row();
                List<Bytes> firstRow = new ArrayList<>();
                signature
                        .arguments()
                        .forEach(
                                type ->
                                        firstRow.add(
                                                new Bytes(
                                                        type.serialize(
                                                                first.get(firstRow.size())))));
                RecordedState.Group group =
                        new RecordedState.Group(
                                scenario.toString(),
                                new Bytes(
                                        session.filledAccumulation(
                                                        "accumulator",
                                                        Storage.INLINE,
                                                        scenario.steps())
                                                .snapshot()),
                                firstRow);
                group.results.putAll(replay(group, true));
                recording.groups.add(group);
            }
        }
        if (recording.groups.isEmpty()) {
            throw new Report(
                            session.target().name()
                                    + " takes no generated scenario, so there is nothing to record.")
                    .paragraph(Unproven.supplyValues(session.signature(), session.options()))
                    .toError(null);
        }
        return recording;
    }

    /**
     * The results after restoring and, {@code withRows}, after going on from there. That brings out
     * state which only {@code accumulate} or {@code retract} reads.
     */
    Map<String, String> replay(RecordedState.Group group, boolean withRows) {
        session.newTrace();
        Map<String, String> results = new LinkedHashMap<>();
        results.put(RESTORED, text(restore(group).value()));
        if (withRows) {
            List<@Nullable Object> values = new ArrayList<>();
            group.firstRow.forEach(
                    bytes ->
                            values.add(
                                    signature
                                            .arguments()
                                            .get(values.size())
                                            .deserialize(bytes.toArray())));
            Struct row = new Struct(values);
            results.put("accumulate", after(group, new Step(RowKind.INSERT, row, 0)));
            if (session.abilities().retracts()) {
                results.put("retract", after(group, new Step(RowKind.DELETE, row, 0)));
            }
        }
        return results;
    }

    /** A new way to compute a floating-point result may change its last digits. */
    boolean same(String recorded, String current) {
        return signature.result().hasFloatingPoint()
                ? rounded(recorded).equals(rounded(current))
                : recorded.equals(current);
    }

    private String after(RecordedState.Group group, Step step) {
        Accumulation accumulation = restore(group);
        accumulation.apply(step);
        return text(accumulation.value());
    }

    private Accumulation restore(RecordedState.Group group) {
        Accumulation accumulation = session.accumulation("accumulator", Storage.INLINE);
        accumulation.restore(group.state.toArray());
        return accumulation;
    }

    private static String text(@Nullable Object result) {
        return ValueText.of(result).replaceAll("\\R", " ").strip();
    }

    private static String rounded(String text) {
        return FRACTION.matcher(text)
                .replaceAll(
                        number ->
                                new BigDecimal(number.group())
                                        .round(DIGITS_COMPARED)
                                        .stripTrailingZeros()
                                        .toString());
    }
}
