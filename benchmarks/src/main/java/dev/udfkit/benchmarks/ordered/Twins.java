package dev.udfkit.benchmarks.ordered;

import dev.udfkit.sdk.BinaryAggregate;
import dev.udfkit.sdk.BinaryRetractable;
import dev.udfkit.sdk.BinaryScalar;
import dev.udfkit.sdk.BinaryTable;
import dev.udfkit.sdk.BinaryTableAggregate;
import dev.udfkit.sdk.Retractable;
import dev.udfkit.sdk.UnaryAggregate;
import dev.udfkit.sdk.UnaryScalar;
import dev.udfkit.sdk.UnaryTable;
import dev.udfkit.sdk.UnaryTableAggregate;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The cheapest function on each base class, where overhead shows most, and its twin on Flink's
 * class.
 */
public final class Twins {
    private Twins() {}

    public static class Total {
        public long sum;
    }

    public static class KitUnaryScalar extends UnaryScalar<Long, Long> {
        @Override
        protected Long apply(Long v) {
            return v >> 20;
        }
    }

    public static class PlainUnaryScalar extends ScalarFunction {
        public @Nullable Long eval(Long v) {
            return v == null ? null : v >> 20;
        }
    }

    public static class KitUnaryTable extends UnaryTable<Long, Long> {
        @Override
        protected void apply(Long v) {
            collect(v >> 20);
        }
    }

    public static class PlainUnaryTable extends TableFunction<Long> {
        public void eval(Long v) {
            if (v != null) {
                collect(v >> 20);
            }
        }
    }

    public static class KitUnaryAggregate extends UnaryAggregate<Long, Total, Long>
            implements Retractable<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long v) {
            total.sum += v >> 20;
        }

        @Override
        public void remove(Total total, Long v) {
            total.sum -= v >> 20;
        }

        @Override
        public Long getValue(Total total) {
            return total.sum;
        }
    }

    public static class PlainUnaryAggregate extends AggregateFunction<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        public void accumulate(Total total, Long v) {
            if (v != null) {
                total.sum += v >> 20;
            }
        }

        public void retract(Total total, Long v) {
            if (v != null) {
                total.sum -= v >> 20;
            }
        }

        @Override
        public Long getValue(Total total) {
            return total.sum;
        }
    }

    public static class KitUnaryTableAggregate extends UnaryTableAggregate<Long, Total, Long>
            implements Retractable<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long v) {
            total.sum += v >> 20;
        }

        @Override
        public void remove(Total total, Long v) {
            total.sum -= v >> 20;
        }

        @Override
        protected void emit(Total total, Collector<Long> out) {
            out.collect(total.sum);
        }
    }

    public static class PlainUnaryTableAggregate extends TableAggregateFunction<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        public void accumulate(Total total, Long v) {
            if (v != null) {
                total.sum += v >> 20;
            }
        }

        public void retract(Total total, Long v) {
            if (v != null) {
                total.sum -= v >> 20;
            }
        }

        public void emitValue(Total total, Collector<Long> out) {
            out.collect(total.sum);
        }
    }

    public static class KitBinaryScalar extends BinaryScalar<Long, Long, Long> {
        @Override
        protected Long apply(Long v, Long k) {
            return (v >> 20) + k;
        }
    }

    public static class PlainBinaryScalar extends ScalarFunction {
        public @Nullable Long eval(Long v, Long k) {
            return v == null || k == null ? null : (v >> 20) + k;
        }
    }

    public static class KitBinaryTable extends BinaryTable<Long, Long, Long> {
        @Override
        protected void apply(Long v, Long k) {
            collect((v >> 20) + k);
        }
    }

    public static class PlainBinaryTable extends TableFunction<Long> {
        public void eval(Long v, Long k) {
            if (v != null && k != null) {
                collect((v >> 20) + k);
            }
        }
    }

    public static class KitBinaryAggregate extends BinaryAggregate<Long, Long, Total, Long>
            implements BinaryRetractable<Long, Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long v, Long k) {
            total.sum += (v >> 20) + k;
        }

        @Override
        public void remove(Total total, Long v, Long k) {
            total.sum -= (v >> 20) + k;
        }

        @Override
        public Long getValue(Total total) {
            return total.sum;
        }
    }

    public static class PlainBinaryAggregate extends AggregateFunction<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        public void accumulate(Total total, Long v, Long k) {
            if (v != null && k != null) {
                total.sum += (v >> 20) + k;
            }
        }

        public void retract(Total total, Long v, Long k) {
            if (v != null && k != null) {
                total.sum -= (v >> 20) + k;
            }
        }

        @Override
        public Long getValue(Total total) {
            return total.sum;
        }
    }

    public static class KitBinaryTableAggregate
            extends BinaryTableAggregate<Long, Long, Total, Long>
            implements BinaryRetractable<Long, Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long v, Long k) {
            total.sum += (v >> 20) + k;
        }

        @Override
        public void remove(Total total, Long v, Long k) {
            total.sum -= (v >> 20) + k;
        }

        @Override
        protected void emit(Total total, Collector<Long> out) {
            out.collect(total.sum);
        }
    }

    public static class PlainBinaryTableAggregate extends TableAggregateFunction<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        public void accumulate(Total total, Long v, Long k) {
            if (v != null && k != null) {
                total.sum += (v >> 20) + k;
            }
        }

        public void retract(Total total, Long v, Long k) {
            if (v != null && k != null) {
                total.sum -= (v >> 20) + k;
            }
        }

        public void emitValue(Total total, Collector<Long> out) {
            out.collect(total.sum);
        }
    }
}
