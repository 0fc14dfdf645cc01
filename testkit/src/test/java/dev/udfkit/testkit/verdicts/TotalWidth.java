package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;

/** Wrong: its type allows NULL in an int field. */
public class TotalWidth extends AggregateFunction<Long, TotalWidth.Sum> {
    public static class Box {
        public int width;
    }

    public static class Sum {
        public long value;
    }

    @Override
    public Sum createAccumulator() {
        return new Sum();
    }

    public void accumulate(Sum sum, Box box) {
        if (box != null) sum.value += box.width;
    }

    @Override
    public Long getValue(Sum sum) {
        return sum.value;
    }

    @Override
    @SuppressWarnings("deprecation") // Flink 1.20 has no other way to name typed arguments.
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .typedArguments(
                        DataTypes.STRUCTURED(Box.class, DataTypes.FIELD("width", DataTypes.INT())))
                .accumulatorTypeStrategy(TypeStrategies.explicit(types.createDataType(Sum.class)))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BIGINT()))
                .build();
    }
}
