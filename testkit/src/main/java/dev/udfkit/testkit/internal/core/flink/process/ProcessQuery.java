package dev.udfkit.testkit.internal.core.flink.process;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.KeyedMultipleInputTransformation;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.runtime.operators.process.ProcessTableOperatorFactory;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Writes a {@link ProcessCall} as a query, for the planner alone and for real jobs. */
public final class ProcessQuery {
    private static final String FUNCTION = "f";

    private ProcessQuery() {}

    /** The sources are those of the call's tables, in their order. */
    public static Table of(
            StreamTableEnvironment tables, ProcessCall call, Object function, List<Table> sources) {
        tables.createTemporarySystemFunction(FUNCTION, (UserDefinedFunction) function);
        List<Object> arguments = new ArrayList<>();
        for (TableArgument table : call.tables) {
            Table source = sources.get(arguments.size());
            arguments.add(
                    table.key.isEmpty()
                            ? source.asArgument(table.name)
                            : source.partitionBy(
                                            table.key.stream()
                                                    .map(Expressions::$)
                                                    .toArray(ApiExpression[]::new))
                                    .asArgument(table.name));
        }
        ClassLoader loader = function.getClass().getClassLoader();
        call.scalars.stream()
                .filter(scalar -> scalar.value != null)
                .forEach(scalar -> arguments.add(literal(scalar, loader).asArgument(scalar.name)));
        if (call.onTime) {
            arguments.add(
                    Expressions.descriptor(
                                    call.tables.stream()
                                            .flatMap(table -> table.time().stream())
                                            .distinct()
                                            .toArray(String[]::new))
                            .asArgument("on_time"));
        }
        return tables.fromCall(FUNCTION, arguments.toArray());
    }

    /** Plans the call, and starts no cluster. Throws what Flink's planner throws. */
    public static ProcessCall plan(ProcessCall call, Object function) throws IOException {
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.createLocalEnvironment(1);
        StreamTableEnvironment tables =
                StreamTableEnvironment.create(
                        environment,
                        EnvironmentSettings.newInstance()
                                .withClassLoader(function.getClass().getClassLoader())
                                .build());
        tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
        List<Table> sources = new ArrayList<>();
        for (TableArgument table : call.tables) {
            sources.add(
                    tables.fromChangelogStream(
                            environment
                                    .fromSequence(0, 0)
                                    .map(
                                            number -> new Row(0),
                                            ExternalTypeInfo.<Row>of(table.type)),
                            table.schema(),
                            table.takesUpdates ? ChangelogMode.all() : ChangelogMode.insertOnly()));
        }
        Transformation<?> sink = consume(tables, of(tables, call, function, sources));
        for (Transformation<?> step : sink.getTransitivePredecessors()) {
            if (step instanceof KeyedMultipleInputTransformation) {
                KeyedMultipleInputTransformation<?> keyed =
                        (KeyedMultipleInputTransformation<?>) step;
                return call.planned(
                        ProcessPlan.pack(
                                keyed.getOperatorFactory(),
                                step.getOutputType(),
                                keyed.getStateKeySelectors()));
            } else if (step instanceof OneInputTransformation
                    && ((OneInputTransformation<?, ?>) step).getOperatorFactory()
                            instanceof ProcessTableOperatorFactory) {
                return call.planned(
                        ProcessPlan.pack(
                                ((OneInputTransformation<?, ?>) step).getOperatorFactory(),
                                step.getOutputType(),
                                List.of()));
            }
        }
        throw new Inconclusive(
                "This Flink plans a process table function in a way that udfkit does not know. Use a newer udfkit.");
    }

    private static ApiExpression literal(ScalarArgument scalar, ClassLoader loader) {
        LogicalType type = scalar.type.getLogicalType();
        if (type.is(LogicalTypeRoot.DESCRIPTOR)) {
            return Expressions.descriptor(String.valueOf(scalar.value).split("\\s*,\\s*", -1));
        }
        ApiExpression literal = literal(scalar.value, type, loader);
        return type.getChildren().isEmpty() ? literal : literal.cast(scalar.type);
    }

    private static ApiExpression literal(
            @Nullable Object value, LogicalType type, ClassLoader loader) {
        DataType plain = TypeConversions.fromLogicalToDataType(type);
        List<LogicalType> types = type.getChildren();
        List<ApiExpression> parts = new ArrayList<>();
        if (value == null) {
            return Expressions.nullOf(plain);
        } else if (value instanceof Struct) {
            ((Struct) value)
                    .fields()
                    .forEach(field -> parts.add(literal(field, types.get(parts.size()), loader)));
        } else if (value instanceof List) {
            ((List<?>) value).forEach(element -> parts.add(literal(element, types.get(0), loader)));
        } else if (value instanceof Map && type.is(LogicalTypeRoot.MAP)) {
            ((Map<?, ?>) value)
                    .forEach(
                            (key, part) -> {
                                parts.add(literal(key, types.get(0), loader));
                                parts.add(literal(part, types.get(1), loader));
                            });
        }
        if (parts.isEmpty()) {
            return Expressions.lit(
                    requireNonNull(new ConvertedType(plain, loader).toJava(value)),
                    plain.notNull());
        }
        Object[] rest = parts.subList(1, parts.size()).toArray();
        return value instanceof Map
                ? Expressions.map(
                        parts.get(0), parts.get(1), Arrays.copyOfRange(rest, 1, rest.length))
                : value instanceof List
                        ? Expressions.array(parts.get(0), rest)
                        : Expressions.row(parts.get(0), rest);
    }

    /** With each old row if the function can give that, and otherwise as upserts. */
    private static Transformation<?> consume(StreamTableEnvironment tables, Table result) {
        try {
            return tables.toChangelogStream(result).getTransformation();
        } catch (TableException hasNoOldRows) {
            return tables.toChangelogStream(
                            result, Schema.newBuilder().build(), ChangelogMode.upsert())
                    .getTransformation();
        }
    }
}
