package dev.udfkit.testkit.reach;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.flink.table.functions.AggregateFunction;

/** Aggregates that change their ways as a group grows, or that are wrong in every plan alike. */
public final class Groups {
    private Groups() {}

    public static class Totals {
        public Long added = 0L;
        public Long removed = 0L;
        public long pending;
        public long flushed;
    }

    /** Moves its pending sum aside every so many rows. */
    public abstract static class Compacting extends AggregateFunction<Long, Totals> {
        private final int capacity;

        Compacting(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public Totals createAccumulator() {
            return new Totals();
        }

        public void accumulate(Totals totals, int value) {
            totals.pending += value;
            if (++totals.added % capacity == 0) {
                totals.flushed += totals.pending;
                totals.pending = 0;
            }
        }

        public void merge(Totals totals, Iterable<Totals> others) {
            others.forEach(other -> totals.pending += taken(other));
        }

        long taken(Totals other) {
            return other.pending;
        }

        @Override
        public Long getValue(Totals totals) {
            return totals.flushed + totals.pending;
        }
    }

    public static class CompactAt256 extends Compacting {
        public CompactAt256() {
            super(256);
        }
    }

    public static class CompactAt10000 extends Compacting {
        public CompactAt10000() {
            super(10_000);
        }
    }

    public static class CompactsRightly extends Compacting {
        public CompactsRightly() {
            super(1000);
        }

        @Override
        long taken(Totals other) {
            return other.pending + other.flushed;
        }
    }

    public static class BoxedCountEquals extends AggregateFunction<Long, Totals> {
        @Override
        public Totals createAccumulator() {
            return new Totals();
        }

        public void accumulate(Totals totals, int value) {
            totals.added++;
            totals.pending += value;
        }

        public void retract(Totals totals, int value) {
            totals.removed++;
            totals.pending -= value;
        }

        @Override
        @SuppressWarnings({"BoxedPrimitiveEquality", "ReferenceEquality"}) // That is its fault.
        public Long getValue(Totals totals) {
            return totals.added == totals.removed ? null : totals.pending;
        }
    }

    public static class Sketch {
        public List<Long> exact = new ArrayList<>();
        public byte[] bits;
    }

    /** Counts exactly up to a limit, and from then on estimates by the bits that are left unset. */
    public static class LinearCounter extends AggregateFunction<Long, Sketch> {
        private static final int BITS = 1 << 13;

        @Override
        public Sketch createAccumulator() {
            return new Sketch();
        }

        public void accumulate(Sketch sketch, long value) {
            if (sketch.bits != null) {
                sketch.bits[new SplittableRandom(value).nextInt(BITS)] = 1;
            } else if (!sketch.exact.contains(value)) {
                sketch.exact.add(value);
                if (sketch.exact.size() > 512) {
                    densify(sketch);
                }
            }
        }

        public void merge(Sketch sketch, Iterable<Sketch> others) {
            for (Sketch other : others) {
                other.exact.forEach(value -> accumulate(sketch, value));
                if (other.bits != null) {
                    mergeDense(sketch, other);
                }
            }
        }

        void mergeDense(Sketch sketch, Sketch other) {
            densify(sketch);
            for (int i = 0; i < BITS; i++) {
                sketch.bits[i] = (byte) (sketch.bits[i] | other.bits[i]);
            }
        }

        private void densify(Sketch sketch) {
            List<Long> values = sketch.exact;
            sketch.exact = new ArrayList<>();
            sketch.bits = sketch.bits == null ? new byte[BITS] : sketch.bits;
            values.forEach(value -> accumulate(sketch, value));
        }

        @Override
        public Long getValue(Sketch sketch) {
            if (sketch.bits == null) {
                return (long) sketch.exact.size();
            }
            long unset = IntStream.range(0, BITS).filter(i -> sketch.bits[i] == 0).count();
            return Math.round(BITS * Math.log((double) BITS / unset));
        }
    }

    /** Two dense sketches do not merge. */
    public static class KeepsItsOwnBits extends LinearCounter {
        @Override
        void mergeDense(Sketch sketch, Sketch other) {
            if (sketch.bits == null) {
                super.mergeDense(sketch, other);
            }
        }
    }

    public static class Weighted {
        public double sum;
        public double weight;
    }

    public static class SumIsZeroMeansEmpty extends AggregateFunction<Double, Weighted> {
        @Override
        public Weighted createAccumulator() {
            return new Weighted();
        }

        public void accumulate(Weighted mean, double value, double weight) {
            mean.sum += value * Math.abs(weight);
            mean.weight += Math.abs(weight);
        }

        public void retract(Weighted mean, double value, double weight) {
            mean.sum -= value * Math.abs(weight);
            mean.weight -= Math.abs(weight);
        }

        @Override
        public Double getValue(Weighted mean) {
            return mean.weight == 0 ? null : mean.sum / mean.weight;
        }
    }

    public static class Highest {
        public long whole = Integer.MIN_VALUE;
        public double fraction = Double.MIN_VALUE;
    }

    public static class HighestBalance extends AggregateFunction<Long, Highest> {
        @Override
        public Highest createAccumulator() {
            return new Highest();
        }

        public void accumulate(Highest highest, long balance) {
            highest.whole = Math.max(highest.whole, balance);
        }

        @Override
        public Long getValue(Highest highest) {
            return highest.whole == Integer.MIN_VALUE ? null : highest.whole;
        }
    }

    /** Its start value is low enough, since it counts only what is above 0. */
    public static class HighestGain extends AggregateFunction<Double, Highest> {
        @Override
        public Highest createAccumulator() {
            return new Highest();
        }

        public void accumulate(Highest highest, double gain) {
            highest.fraction = gain > 0 ? Math.max(highest.fraction, gain) : highest.fraction;
        }

        @Override
        public Double getValue(Highest highest) {
            return highest.fraction == Double.MIN_VALUE ? null : highest.fraction;
        }
    }

    public static class SumOfSquares extends AggregateFunction<Long, long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        public void accumulate(long[] sum, int value) {
            int square = value * value;
            sum[0] += square;
        }

        @Override
        public Long getValue(long[] sum) {
            return sum[0];
        }
    }
}
