package dev.udfkit.testkit.production;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;

/** Results and rows that a job cannot use, and their twins. The labels are model-labelled. */
public final class Unusable {
    private Unusable() {}

    private static TypeInference toIntegers() {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.explicitSequence(DataTypes.INT()))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.ARRAY(DataTypes.INT())))
                .build();
    }

    public static class ArrayOfObjects extends ScalarFunction {
        public Object[] eval(Integer number) {
            return new Object[] {number};
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return toIntegers();
        }
    }

    /** No cast stands between its future and Flink's converter. */
    public static class AsyncArrayOfObjects extends AsyncScalarFunction {
        public void eval(CompletableFuture<Object[]> result, Integer number) {
            result.complete(new Object[] {number});
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return toIntegers();
        }
    }

    public static class AsyncNullArray extends AsyncScalarFunction {
        public void eval(CompletableFuture<Integer[]> result, Integer number) {
            result.complete(number == 1 ? null : new Integer[] {number});
        }
    }

    public static class OverflowInARow extends ScalarFunction {
        public @DataTypeHint("ROW<amount DECIMAL(4, 2), note STRING>") Row eval(int number) {
            return Row.of(amount(number), null);
        }

        BigDecimal amount(int number) {
            return BigDecimal.valueOf(100L * number);
        }
    }

    public static class NullInARow extends OverflowInARow {
        @Override
        BigDecimal amount(int number) {
            return number % 2 == 0 ? null : BigDecimal.valueOf(number % 100);
        }
    }

    public static class OverflowInAPojo extends ScalarFunction {
        public static class Money {
            public @DataTypeHint("DECIMAL(4, 2)") BigDecimal amount;
        }

        public Money[] eval(int number) {
            Money money = new Money();
            money.amount = BigDecimal.valueOf(100L * number);
            return new Money[] {money};
        }
    }

    public static class GenericMap extends ScalarFunction {
        public @DataTypeHint(value = "MAP<INT, INT>", bridgedTo = MapData.class) MapData eval(
                int number) {
            return map(new GenericMapData(Map.of(number, number)));
        }

        MapData map(MapData generic) {
            return generic;
        }
    }

    public static class OwnMap extends GenericMap {
        @Override
        MapData map(MapData generic) {
            return new MapData() {
                @Override
                public int size() {
                    return generic.size();
                }

                @Override
                public ArrayData keyArray() {
                    return generic.keyArray();
                }

                @Override
                public ArrayData valueArray() {
                    return generic.valueArray();
                }
            };
        }
    }

    /** Passes numbers on in batches. */
    public abstract static class Batches extends TableFunction<Integer> {
        private final List<Integer> waiting = new ArrayList<>();

        public void eval(int number) {
            waiting.add(number);
            if (waiting.size() == 3) {
                flush();
            }
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }

        void flush() {
            waiting.forEach(this::collect);
            waiting.clear();
        }
    }

    public static class FlushesInClose extends Batches {
        @Override
        public void close() {
            flush();
        }
    }

    public static class FlushesInFinish extends FlushesInClose {
        @Override
        public void finish() {
            flush();
        }
    }

    /** Emits nothing but the number of its calls. */
    public static class CountsAtTheEnd extends TableFunction<Long> {
        private long calls;

        public void eval(int number) {
            calls++;
        }

        @Override
        public void finish() {
            if (calls > 0) {
                collect(calls);
            }
        }
    }

    public static class OptionalCap extends ScalarFunction {
        public Long eval(
                @ArgumentHint(name = "amount", type = @DataTypeHint("BIGINT")) Long amount,
                @ArgumentHint(name = "cap", type = @DataTypeHint("BIGINT"), isOptional = true)
                        Long cap) {
            return amount == null || cap == null ? amount : Long.valueOf(Math.min(amount, cap));
        }
    }

    public static class AsyncEcho extends AsyncScalarFunction {
        public void eval(CompletableFuture<Integer> result, Integer number) {
            result.complete(number);
        }
    }

    /** A subtask may get no row. */
    public static class MeanAtTheEnd extends TableFunction<Long> {
        private long count;
        private long sum;

        public void eval(int number) {
            count++;
            sum += number;
        }

        @Override
        public void finish() {
            collect(sum / count);
        }
    }
}
