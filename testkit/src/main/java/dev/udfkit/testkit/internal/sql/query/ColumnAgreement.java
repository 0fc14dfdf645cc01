package dev.udfkit.testkit.internal.sql.query;

import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.apache.flink.table.catalog.WatermarkSpec;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeCasts;

/** Holds the columns that a test gives for a table to those that the file declares. */
final class ColumnAgreement {
    private ColumnAgreement() {}

    /** The test may leave out metadata, computed columns, the watermark and the key. */
    static void require(DeclaredTable table, ResolvedSchema test) {
        Optional<String> difference = difference(table.schema, test);
        if (difference.isPresent()) {
            throw new Mistake(
                    "queries.md#tables",
                    String.format(
                            "The test's columns for %s disagree with its CREATE TABLE: %s.\n\n"
                                    + "    the SQL: %s\n   the test: %s\n\n"
                                    + "Correct them, or leave them out: sql.table(%s, insert(...)).",
                            table,
                            difference.get(),
                            RowLayout.read(table.schema),
                            RowLayout.read(test),
                            ValueText.of(table.toString())));
        }
    }

    private static Optional<String> difference(ResolvedSchema file, ResolvedSchema test) {
        for (Column column : test.getColumns()) {
            Column declared = file.getColumn(column.getName()).orElse(null);
            if (declared == null) {
                return Optional.of("it has no column " + column.getName());
            } else if (!sameType(declared, column)
                    || !expression(declared).equals(expression(column))) {
                return Optional.of("it has " + declared + ", not " + column);
            }
        }
        List<String> physical = RowLayout.physical(file).names();
        List<String> given = new ArrayList<>(test.getColumnNames());
        given.retainAll(physical);
        if (!given.equals(physical)) {
            return Optional.of("its rows hold " + String.join(", ", physical) + ", in that order");
        } else if (test.getPrimaryKey().isPresent() && !key(test).equals(key(file))) {
            return Optional.of("its primary key is not " + key(test));
        }
        return test.getWatermarkSpecs().stream()
                .filter(
                        spec ->
                                file.getWatermarkSpecs().stream()
                                        .noneMatch(own -> agree(own, spec)))
                .map(spec -> "it does not say " + spec.asSummaryString())
                .findFirst();
    }

    /** Scripted watermarks go with any declared one. */
    private static boolean agree(WatermarkSpec file, WatermarkSpec test) {
        String expression = text(test.getWatermarkExpression());
        return file.getRowtimeAttribute().equals(test.getRowtimeAttribute())
                && (expression.contains("SOURCE_WATERMARK")
                        || expression.equals(text(file.getWatermarkExpression())));
    }

    private static boolean sameType(Column a, Column b) {
        LogicalType first = a.getDataType().getLogicalType().copy(true);
        LogicalType second = b.getDataType().getLogicalType().copy(true);
        return LogicalTypeCasts.supportsAvoidingCast(first, second)
                && LogicalTypeCasts.supportsAvoidingCast(second, first);
    }

    private static String expression(Column column) {
        return column instanceof Column.ComputedColumn
                ? text(((Column.ComputedColumn) column).getExpression())
                : "";
    }

    private static String text(ResolvedExpression expression) {
        return expression.asSummaryString().toUpperCase(Locale.ROOT);
    }

    private static List<String> key(ResolvedSchema schema) {
        return schema.getPrimaryKey().map(UniqueConstraint::getColumns).orElse(List.of());
    }
}
