package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** The input table that every plan reads: a few columns of the harness, then the arguments. */
final class Columns {
    static final String INPUT = "input";
    static final String KEY = "_key";
    static final String STEP = "_step";
    static final String COUNTS = "_counts";
    static final String TIME = "_time";
    static final String PROCTIME = "_proctime";

    static final int KEY_FIELD = 0;
    static final int STEP_FIELD = 1;
    static final int FIRST_ARGUMENT_FIELD = 4;

    private final Signature signature;

    Columns(Signature signature) {
        this.signature = signature;
    }

    DataType rowType() {
        List<DataTypes.Field> fields =
                new ArrayList<>(
                        List.of(
                                DataTypes.FIELD(KEY, DataTypes.INT().notNull()),
                                DataTypes.FIELD(STEP, DataTypes.INT().notNull()),
                                DataTypes.FIELD(COUNTS, DataTypes.BOOLEAN().notNull()),
                                DataTypes.FIELD(TIME, DataTypes.TIMESTAMP(3))));
        for (DataType type : signature.argumentTypes()) {
            fields.add(
                    DataTypes.FIELD(
                            argument(fields.size() - FIRST_ARGUMENT_FIELD),
                            Planning.asColumn(type)));
        }
        return DataTypes.ROW(fields.toArray(new DataTypes.Field[0]));
    }

    Schema schema(Query.Clock clock) {
        Schema.Builder schema = Schema.newBuilder().fromRowDataType(rowType());
        if (clock == Query.Clock.EVENT_TIME) {
            schema.watermark(TIME, Expressions.sourceWatermark());
        } else if (clock == Query.Clock.PROCESSING_TIME) {
            schema.columnByExpression(PROCTIME, "PROCTIME()");
        }
        return schema.build();
    }

    /** The arguments as SQL: columns, and literals where the function insists on them. */
    String arguments() {
        return IntStream.range(0, signature.arguments().size())
                .mapToObj(
                        i ->
                                signature.literals().containsKey(i)
                                        ? SqlLiterals.bare(
                                                signature.literals().get(i),
                                                signature.arguments().get(i).logicalType())
                                        : argument(i))
                .collect(joining(", "));
    }

    String call() {
        return Query.FUNCTION + "(" + arguments() + ")";
    }

    Object[] argumentExpressions() {
        return IntStream.range(0, signature.arguments().size())
                .mapToObj(i -> Expressions.$(argument(i)))
                .toArray();
    }

    static Event event(int key, Placement placement) {
        List<@Nullable Object> fields =
                new ArrayList<>(
                        List.of(
                                key,
                                placement.index,
                                placement.counts,
                                Placement.time(placement.second)));
        fields.addAll(placement.step.row().fields());
        return Event.row(placement.step.kind(), new Struct(fields), placement.second * 1000L);
    }

    private static String argument(int position) {
        return "arg" + position;
    }
}
