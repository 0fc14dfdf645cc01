// verdict: ok
// why: getTypeInference declares the Row accumulator, so it needs no hint
package samples;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;

public class AggregateOwnTypeInference extends AggregateFunction<Long, Row> {
    @Override
    public Row createAccumulator() {
        return Row.of(0L);
    }

    @Override
    public Long getValue(Row acc) {
        return (Long) acc.getField(0);
    }

    public void accumulate(Row acc, Integer value) {
        acc.setField(0, (Long) acc.getField(0) + value);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .typedArguments(DataTypes.INT())
                .accumulatorTypeStrategy(
                        TypeStrategies.explicit(
                                DataTypes.ROW(DataTypes.FIELD("total", DataTypes.BIGINT()))))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BIGINT()))
                .build();
    }
}
