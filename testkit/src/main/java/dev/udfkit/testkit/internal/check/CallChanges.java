package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.SqlTypes;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.function.Abilities;
import dev.udfkit.testkit.internal.core.function.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.types.DataType;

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
        if (!released.calls().isEmpty()) {
            changes.addAll(of(released.calls().get(0), current.calls().get(0)));
        }
        return changes;
    }

    static List<String> of(Version released, Version current) {
        List<String> changes = new ArrayList<>();
        Signature before = released.signature();
        Signature now = current.signature();
        String call = released.session.asProcess().isPresent() ? "" : " for " + describe(before);
        if (before.call().isEmpty()
                && IntStream.range(0, before.arguments().size())
                        .anyMatch(
                                i ->
                                        !SqlTypes.fits(
                                                before.arguments().get(i).logicalType(),
                                                now.arguments().get(i).logicalType()))) {
            changes.add(
                    "took "
                            + describe(before)
                            + ", and now casts that to the narrower "
                            + describe(now));
        }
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
                        process -> {
                            ChangelogMode had = process.process().plan().changelogMode();
                            ChangelogMode has =
                                    current.session
                                            .asProcess()
                                            .orElseThrow()
                                            .process()
                                            .plan()
                                            .changelogMode();
                            if (!had.equals(has)) {
                                changes.add(
                                        "emitted the changes " + had + ", and now emits " + has);
                            }
                        });
        return changes;
    }

    static String describe(Signature signature) {
        return signature.argumentTypes().stream()
                .map(SqlTypes::describe)
                .collect(joining(", ", "(", ")"));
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
        before.stream()
                .filter(name -> !now.contains(name))
                .forEach(name -> changes.add("no longer has an argument named " + name));
        now.stream()
                .filter(
                        name ->
                                changes.isEmpty()
                                        && !before.contains(name)
                                        && current.scalars.stream()
                                                .noneMatch(
                                                        scalar ->
                                                                scalar.name.equals(name)
                                                                        && scalar.isOptional))
                .collect(toList())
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
