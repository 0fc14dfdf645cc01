package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.SqlTypes;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.flink.process.ProcessPlan;
import dev.udfkit.testkit.internal.core.function.Abilities;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.TimeUtils;

/**
 * What a query that planned with the released version may stumble over. Each text completes a
 * sentence that starts with the function's name.
 */
final class CallChanges {
    private CallChanges() {}

    static List<String> of(Subject released, Subject current) {
        List<String> changes = new ArrayList<>();
        released.argumentNames().stream()
                .filter(name -> !current.argumentNames().contains(name))
                .forEach(name -> changes.add("no longer has an argument named " + name));
        if (changes.isEmpty()
                && Collections.indexOfSubList(current.argumentNames(), released.argumentNames())
                        != 0) {
            changes.add(
                    "took its arguments in the order "
                            + released.argumentNames()
                            + ", and now takes "
                            + current.argumentNames());
        }
        if (!released.calls().isEmpty()) {
            changes.addAll(of(released.calls().get(0), current.calls().get(0)));
        }
        return changes;
    }

    /** For one call that both versions take. Only SQL casts an argument. */
    static List<String> ofArguments(Signature before, Signature now, FunctionKind kind) {
        List<String> changes = new ArrayList<>();
        if (kind == FunctionKind.PROCESS_TABLE || kind == FunctionKind.STREAM_AGGREGATE) {
            return changes;
        }
        String took = "took " + describe(before) + ", and now casts that to ";
        int given = before.arguments().size();
        if (!fits(before, now)) {
            changes.add(took + "the narrower " + describe(now));
        } else if (kind.aggregates()
                && !describe(before.argumentTypes())
                        .equals(describe(now.argumentTypes().subList(0, given)))) {
            changes.add(
                    took
                            + describe(now)
                            + ". The cast can add an operator to a job, whose savepoint then no longer fits");
        }
        IntStream.range(0, given)
                .filter(
                        i ->
                                before.arguments().get(i).logicalType().isNullable()
                                        && !now.arguments().get(i).logicalType().isNullable())
                .forEach(
                        i ->
                                changes.add(
                                        "now declares argument "
                                                + i
                                                + " of "
                                                + describe(before)
                                                + " NOT NULL, so Flink rejects a nullable column"));
        return changes;
    }

    /** Whether the second takes each argument of the first without loss. */
    static boolean fits(Signature narrow, Signature wide) {
        return narrow.arguments().size() <= wide.arguments().size()
                && IntStream.range(0, narrow.arguments().size())
                        .allMatch(
                                i ->
                                        SqlTypes.fits(
                                                narrow.arguments().get(i).logicalType(),
                                                wide.arguments().get(i).logicalType()));
    }

    static List<String> of(Version released, Version current) {
        List<String> changes = new ArrayList<>();
        String call =
                released.session.asProcess().isPresent()
                        ? ""
                        : " for " + describe(released.signature());
        if (!resultOf(released).equals(resultOf(current))) {
            changes.add(
                    "gave " + resultOf(released) + call + ", and now gives " + resultOf(current));
        }
        released.abilities()
                .ifPresent(
                        had -> {
                            Abilities has = current.abilities().orElseThrow();
                            has.whyNoRetract()
                                    .filter(why -> had.retracts())
                                    .ifPresent(
                                            why ->
                                                    changes.add(
                                                            "no longer takes updates or a bounded OVER window: "
                                                                    + why));
                            has.whyNoMerge()
                                    .filter(why -> had.merges())
                                    .ifPresent(
                                            why ->
                                                    changes.add(
                                                            "no longer serves HOP, CUMULATE and SESSION windows: "
                                                                    + why));
                        });
        released.session
                .asProcess()
                .ifPresent(
                        process ->
                                changes.addAll(
                                        of(
                                                process.process().plan(),
                                                current.session
                                                        .asProcess()
                                                        .orElseThrow()
                                                        .process()
                                                        .plan())));
        return changes;
    }

    private static List<String> of(ProcessPlan released, ProcessPlan current) {
        List<String> changes = new ArrayList<>();
        if (!released.changelogMode().equals(current.changelogMode())) {
            changes.add(
                    "emitted the changes "
                            + released.changelogMode()
                            + ", and now emits "
                            + current.changelogMode());
        }
        released.stateTypes().keySet().stream()
                .filter(
                        state ->
                                current.stateTypes().containsKey(state)
                                        && !lifeOf(state, released).equals(lifeOf(state, current)))
                .forEach(
                        state ->
                                changes.add(
                                        "kept "
                                                + state
                                                + " for "
                                                + lifeOf(state, released)
                                                + ", and now keeps it for "
                                                + lifeOf(state, current)));
        return changes;
    }

    private static String lifeOf(String state, ProcessPlan plan) {
        Long millis = plan.timesToLive().get(state);
        return millis == null ? "ever" : TimeUtils.formatWithHighestUnit(Duration.ofMillis(millis));
    }

    static String describe(Signature signature) {
        return describe(signature.argumentTypes());
    }

    private static String describe(List<DataType> types) {
        return types.stream().map(SqlTypes::describe).collect(joining(", ", "(", ")"));
    }

    private static String resultOf(Version version) {
        return SqlTypes.describe(
                version.session
                        .asProcess()
                        .map(process -> process.process().ownType())
                        .orElse(version.signature().result().dataType()));
    }

    private static List<String> of(ProcessCall released, ProcessCall current) {
        List<String> changes = new ArrayList<>();
        List<String> before = names(released);
        List<String> now = names(current);
        now.stream()
                .filter(
                        name ->
                                now.containsAll(before)
                                        && !before.contains(name)
                                        && current.scalars.stream()
                                                .noneMatch(
                                                        scalar ->
                                                                scalar.name.equals(name)
                                                                        && scalar.isOptional))
                .forEach(name -> changes.add("needs the new argument " + name));
        if (current.onTime && !released.onTime) {
            changes.add("now uses time, and needs on_time");
        }
        for (ScalarArgument old : released.scalars) {
            current.scalars.stream()
                    .filter(
                            scalar ->
                                    scalar.name.equals(old.name)
                                            && (!SqlTypes.fits(
                                                            old.type.getLogicalType(),
                                                            scalar.type.getLogicalType())
                                                    || (old.isOptional && !scalar.isOptional)))
                    .forEach(
                            scalar ->
                                    changes.add(
                                            "took "
                                                    + (old.isOptional ? "an optional " : "")
                                                    + SqlTypes.describe(old.type)
                                                    + " for "
                                                    + old.name
                                                    + ", and now needs "
                                                    + SqlTypes.describe(scalar.type)));
        }
        for (int i = 0; i < Math.min(released.tables.size(), current.tables.size()); i++) {
            changes.addAll(of(released.tables.get(i), current.tables.get(i)));
        }
        return changes;
    }

    private static List<String> of(TableArgument released, TableArgument current) {
        List<String> changes = new ArrayList<>();
        if (released.isASet != current.isASet
                || released.passesThrough != current.passesThrough
                || (released.takesUpdates && !current.takesUpdates)) {
            changes.add(
                    "took "
                            + released.name
                            + " "
                            + traits(released)
                            + ", and now takes it "
                            + traits(current));
        }
        Map<String, String> before = columns(released);
        Map<String, String> now = columns(current);
        if (current.columnsAre == TableArgument.Provenance.DECLARED
                && !List.copyOf(before.values()).equals(List.copyOf(now.values()))) {
            changes.add(
                    "took the columns "
                            + released.columnsAsSql()
                            + ", and now takes "
                            + current.columnsAsSql());
        } else if (current.columnsAre.areFromTheCode()) {
            before.keySet().removeAll(released.added);
            now.forEach(
                    (name, type) -> {
                        if (!type.equals(before.get(name)) && !current.added.contains(name)) {
                            changes.add(
                                    "now reads the column "
                                            + name
                                            + " of "
                                            + current.name
                                            + (before.containsKey(name)
                                                    ? " as "
                                                            + type
                                                            + ", and no longer as "
                                                            + before.get(name)
                                                    : ""));
                        }
                    });
        }
        return changes;
    }

    private static String traits(TableArgument table) {
        return (table.isASet ? "as a set" : "row by row")
                + (table.takesUpdates ? " with updates" : "")
                + (table.passesThrough ? " with its columns passed through" : "");
    }

    private static Map<String, String> columns(TableArgument table) {
        Map<String, String> columns = new LinkedHashMap<>();
        DataType.getFields(table.type)
                .forEach(
                        field ->
                                columns.put(
                                        field.getName(), SqlTypes.describe(field.getDataType())));
        return columns;
    }

    private static List<String> names(ProcessCall call) {
        return Stream.concat(
                        call.tables.stream().map(table -> table.name),
                        call.scalars.stream().map(scalar -> scalar.name))
                .collect(toList());
    }
}
