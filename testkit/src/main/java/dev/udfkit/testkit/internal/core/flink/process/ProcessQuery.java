package dev.udfkit.testkit.internal.core.flink.process;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.KeyedMultipleInputTransformation;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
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
        Transformation<?> sink =
                tables.toChangelogStream(of(tables, call, function, sources)).getTransformation();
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
        DataType plain = TypeConversions.fromLogicalToDataType(type);
        Object value = requireNonNull(new ConvertedType(plain, loader).toJava(scalar.value));
        return type.getChildren().isEmpty()
                ? Expressions.lit(value, plain.notNull())
                : Expressions.lit(value).cast(scalar.type);
    }
}
