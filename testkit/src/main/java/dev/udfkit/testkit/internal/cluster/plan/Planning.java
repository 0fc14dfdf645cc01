package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Finding;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.table.types.utils.TypeConversions;

/**
 * Asks Flink's planner about a signature. That takes seconds, so it is asked only about the types
 * that it narrows or lacks. Which of those it rejects differs from version to version.
 */
public final class Planning {
    private static final String ADVICE =
            "The planner has TIME(3), or TIME(0) on Flink 1.20, INTERVAL SECOND(3), INTERVAL MONTH,\nand no TIMESTAMP WITH TIME ZONE. Name such a type with @DataTypeHint.";

    private Planning() {}

    /** A finding if no query can call the overload. No cluster starts. */
    public static Optional<Finding> check(Target target) {
        Signature signature = target.signature();
        boolean doubtful =
                Stream.concat(signature.arguments().stream(), Stream.of(signature.result()))
                        .anyMatch(
                                type ->
                                        LogicalTypeChecks.hasNested(
                                                type.logicalType(), Planning::isDoubtful));
        if (!doubtful || target.kind() == FunctionKind.STREAM_AGGREGATE) {
            return Optional.empty();
        }
        try {
            explain(target);
            return Optional.empty();
        } catch (RuntimeException e) {
            String headline =
                    String.format(
                            "Flink rejects %s: no query can call it with %s and get %s.",
                            target.name(), signature, signature.result());
            String reason = "  " + ExceptionUtils.getRootCause(e).getMessage();
            return Optional.of(new Finding("", headline).throwing(e).note(reason).note(ADVICE));
        }
    }

    /** The type of a column that the planner can pass for such an argument. */
    static DataType asColumn(DataType argument) {
        return DataTypeUtils.transform(
                argument,
                type -> {
                    LogicalType logical = type.getLogicalType();
                    if (!logical.is(LogicalTypeFamily.INTERVAL)) {
                        return type;
                    }
                    DataType interval =
                            logical.is(LogicalTypeRoot.INTERVAL_DAY_TIME)
                                    ? DataTypes.INTERVAL(DataTypes.SECOND(3))
                                    : DataTypes.INTERVAL(DataTypes.MONTH());
                    return (logical.isNullable() ? interval : interval.notNull())
                            .bridgedTo(type.getConversionClass());
                });
    }

    private static boolean isDoubtful(LogicalType type) {
        if (type.is(LogicalTypeFamily.INTERVAL)) {
            return !asColumn(TypeConversions.fromLogicalToDataType(type))
                    .getLogicalType()
                    .equals(type);
        }
        return type.is(LogicalTypeRoot.TIMESTAMP_WITH_TIME_ZONE)
                || (type.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE)
                        && LogicalTypeChecks.getPrecision(type) > 0);
    }

    private static void explain(Target target) {
        Columns columns = new Columns(target.signature());
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.createLocalEnvironment();
        StreamTableEnvironment tables =
                StreamTableEnvironment.create(
                        environment,
                        EnvironmentSettings.newInstance()
                                .withClassLoader(target.subject().classLoader())
                                .build());
        tables.createTemporaryView(
                Columns.INPUT,
                environment
                        .fromSequence(0, 0)
                        .map(
                                number -> new GenericRowData(0),
                                InternalFormat.typeInformation(columns.rowType())));
        tables.createTemporarySystemFunction(
                Query.FUNCTION, (UserDefinedFunction) target.subject().original());
        if (target.kind() == FunctionKind.TABLE_AGGREGATE) {
            tables.from(Columns.INPUT)
                    .flatAggregate(Expressions.call(Query.FUNCTION, columns.argumentExpressions()))
                    .select(Expressions.$("*"))
                    .explain();
        } else {
            String sql =
                    target.kind() == FunctionKind.TABLE
                            ? "SELECT t.* FROM %2$s, LATERAL TABLE(%1$s) AS t"
                            : "SELECT %s FROM %s";
            tables.explainSql(String.format(sql, columns.call(), Columns.INPUT));
        }
    }
}
