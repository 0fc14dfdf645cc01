package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.cluster.Channel;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that runs beside the one under test, in the same generated handler, and so gets the
 * same calls. It counts them, and leaves the other untouched.
 */
public final class Witness extends AggregateFunction<Integer, Witness.Calls> {
    private final String channelId;
    private final boolean getsStepNumbers;

    Witness(Channel channel, boolean getsStepNumbers) {
        this.channelId = channel.id();
        this.getsStepNumbers = getsStepNumbers;
    }

    /** How many rows an accumulator has seen, whether added or retracted. */
    public static final class Calls {
        public long rows;
    }

    @Override
    public Calls createAccumulator() {
        return new Calls();
    }

    public void accumulate(Calls calls, @Nullable Object... arguments) {
        calls.rows++;
        if (getsStepNumbers && (Integer) requireNonNull(arguments[0]) >= 0) {
            Channel.of(channelId).lastStep.set((Integer) requireNonNull(arguments[0]));
        }
    }

    public void retract(Calls calls, @Nullable Object... arguments) {
        accumulate(calls, arguments);
        Channel.of(channelId).retractions.incrementAndGet();
    }

    public void merge(Calls calls, Iterable<Calls> others) {
        for (Calls other : others) {
            if (calls.rows > 0 && other.rows > 0) {
                Channel.of(channelId).merges.incrementAndGet();
            }
            calls.rows += other.rows;
        }
    }

    @Override
    public Integer getValue(Calls calls) {
        return 0;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.WILDCARD)
                .accumulatorTypeStrategy(TypeStrategies.explicit(types.createDataType(Calls.class)))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.INT()))
                .build();
    }
}
