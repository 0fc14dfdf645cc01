package dev.udfkit.sdk;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** A function on each base class. */
public final class Functions {
    private Functions() {}

    public static class Doubled extends UnaryScalar<Long, Long> {
        @Override
        protected Long apply(Long value) {
            return value * 2;
        }
    }

    public static class OrZero extends UnaryScalar<Long, Long> implements ReceivesNulls {
        @Override
        protected Long apply(@Nullable Long value) {
            return value == null ? 0 : value;
        }
    }

    @FunctionHint(output = @DataTypeHint("DECIMAL(10, 2)"))
    public static class Cents extends BinaryScalar<Long, Integer, BigDecimal> {
        @Override
        protected BigDecimal apply(Long units, Integer cents) {
            return BigDecimal.valueOf(units * 100 + cents, 2);
        }
    }

    public static class Neighbours extends UnaryTable<Long, Long> {
        @Override
        protected void apply(Long value) {
            collect(value - 1);
            collect(value + 1);
        }
    }

    public static class Repeated extends BinaryTable<Long, Integer, Long> {
        @Override
        protected void apply(Long value, Integer times) {
            for (int i = 0; i < times; i++) {
                collect(value);
            }
        }
    }

    public static class Total {
        public long sum;
    }

    public static class Summed extends UnaryAggregate<Long, Total, Long>
            implements Retractable<Long, Total>, Mergeable<Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long value) {
            total.sum += value;
        }

        @Override
        public void remove(Total total, Long value) {
            total.sum -= value;
        }

        @Override
        public void combine(Total total, Total other) {
            total.sum += other.sum;
        }

        @Override
        public Long getValue(Total total) {
            return total.sum;
        }
    }

    public static class CountNulls extends Summed implements ReceivesNulls {
        @Override
        public void add(Total total, @Nullable Long value) {
            total.sum += value == null ? 1 : 0;
        }

        @Override
        public void remove(Total total, @Nullable Long value) {
            total.sum -= value == null ? 1 : 0;
        }
    }

    public static class WeightedSum extends BinaryAggregate<Long, Integer, Total, Long>
            implements BinaryRetractable<Long, Integer, Total>, Mergeable<Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long value, Integer weight) {
            total.sum += value * weight;
        }

        @Override
        public void remove(Total total, Long value, Integer weight) {
            total.sum -= value * weight;
        }

        @Override
        public void combine(Total total, Total other) {
            total.sum += other.sum;
        }

        @Override
        public Long getValue(Total total) {
            return total.sum;
        }
    }

    public static class SignedSums extends UnaryTableAggregate<Long, Total, Long>
            implements Retractable<Long, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long value) {
            total.sum += value;
        }

        @Override
        public void remove(Total total, Long value) {
            total.sum -= value;
        }

        @Override
        protected void emit(Total total, Collector<Long> out) {
            if (total.sum != 0) {
                out.collect(total.sum);
                out.collect(-total.sum);
            }
        }
    }

    public static class WeightedSumRow extends BinaryTableAggregate<Long, Integer, Total, Long>
            implements BinaryRetractable<Long, Integer, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Long value, Integer weight) {
            total.sum += value * weight;
        }

        @Override
        public void remove(Total total, Long value, Integer weight) {
            total.sum -= value * weight;
        }

        @Override
        protected void emit(Total total, Collector<Long> out) {
            if (total.sum != 0) {
                out.collect(total.sum);
            }
        }
    }
}
