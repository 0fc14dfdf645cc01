package dev.udfkit.testkit.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.example.Changelog;
import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Misfit;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.utils.EncodingUtils;

/** A table whose rows and watermarks a test has written out. */
final class ScriptedTable {
    private final String name;
    private final String columns;
    private final Changelog changes;

    ScriptedTable(String name, String columns, Changelog changes) {
        this.name = name;
        this.columns = columns;
        this.changes = changes;
    }

    String name() {
        return name;
    }

    void create(Job job, TableEnvironment sql, ClassLoader classLoader) {
        String options =
                job.inputOptions(name).entrySet().stream()
                        .map(
                                option ->
                                        "'"
                                                + option.getKey()
                                                + "' = '"
                                                + EncodingUtils.escapeSingleQuotes(
                                                        option.getValue())
                                                + "'")
                        .collect(joining(", "));
        sql.executeSql(
                "CREATE TEMPORARY TABLE "
                        + EncodingUtils.escapeIdentifier(name)
                        + " ("
                        + columns
                        + "\n) WITH ("
                        + options
                        + ")");
        feed(job, sql, classLoader);
    }

    private void feed(Job job, TableEnvironment sql, ClassLoader classLoader) {
        ResolvedSchema schema = sql.from(EncodingUtils.escapeIdentifier(name)).getResolvedSchema();
        boolean takesWatermarks =
                schema.getWatermarkSpecs().stream()
                        .anyMatch(
                                spec ->
                                        spec.getWatermarkExpression()
                                                .asSummaryString()
                                                .toUpperCase(Locale.ROOT)
                                                .contains("SOURCE_WATERMARK"));
        if (!changes.watermarks().isEmpty() && !takesWatermarks) {
            throw new AssertionError(
                    "The table "
                            + name
                            + " would ignore its watermarks. Declare WATERMARK FOR ... AS SOURCE_WATERMARK() among its columns.");
        }
        Literals literals = Literals.exact(classLoader);
        List<Step> steps;
        try {
            steps = changes.read(schema.toPhysicalRowDataType().getChildren(), literals, false);
        } catch (Misfit e) {
            throw new AssertionError(
                    "A row does not fit the table " + name + ": " + e.getMessage() + ".", e);
        }
        List<Event> events = new ArrayList<>();
        for (int i = 0; i <= steps.size(); i++) {
            changes.watermarks()
                    .getOrDefault(i, List.of())
                    .forEach(time -> events.add(Event.watermark(millis(time, literals))));
            if (i < steps.size()) {
                events.add(Event.row(steps.get(i).kind(), steps.get(i).row(), 0));
            }
        }
        job.feed(name, Script.of(events));
    }

    private static long millis(Object time, Literals literals) {
        boolean hasZone = time instanceof Instant || time.toString().endsWith("Z");
        Object read =
                requireNonNull(
                        literals.read(
                                time,
                                hasZone ? DataTypes.TIMESTAMP_LTZ(3) : DataTypes.TIMESTAMP(3)));
        return (hasZone ? (Instant) read : ((LocalDateTime) read).toInstant(ZoneOffset.UTC))
                .toEpochMilli();
    }
}
