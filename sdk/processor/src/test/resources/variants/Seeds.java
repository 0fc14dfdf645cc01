package variants;

import java.math.BigDecimal;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.AggregateFunction;

public class Seeds {
    public static class BigintFromIntegerLimit extends AggregateFunction<Long, BigintFromIntegerLimit.Acc> {
        public static class Acc {
            public long best = Integer.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best == Integer.MIN_VALUE ? null : acc.best; }
        public void accumulate(Acc acc, long v) { acc.best = Math.max(acc.best, v); }
    }

    public static class DoubleFromSmallestPositive extends AggregateFunction<Double, DoubleFromSmallestPositive.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE; // expect: WrongSeed
            public boolean present;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (v != null && !v.isNaN()) { acc.best = Math.max(v, acc.best); acc.present = true; } }
    }

    public static class MinimumByIf extends AggregateFunction<Long, MinimumByIf.Acc> {
        public static class Acc {
            public long best = Integer.MAX_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Long v) { if (v != null && v < acc.best) acc.best = v; }
    }

    public static class FloatWithSidesSwapped extends AggregateFunction<Float, FloatWithSidesSwapped.Acc> {
        public static class Acc {
            public float best = Float.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Float getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Float v) { if (acc.best <= v) { acc.best = v; } }
    }

    public static class BoxedByCompareTo extends AggregateFunction<Long, BoxedByCompareTo.Acc> {
        public static class Acc {
            public Long best = (long) Integer.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Long v) { if (v.compareTo(acc.best) > 0) acc.best = v; }
    }

    public static class ByCompare extends AggregateFunction<Double, ByCompare.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (Double.compare(acc.best, v) < 0) acc.best = v; }
    }

    public static class ByConditional extends AggregateFunction<Double, ByConditional.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = acc.best > v ? acc.best : v; }
    }

    public static class DoubleFromFloatLimit extends AggregateFunction<Double, DoubleFromFloatLimit.Acc> {
        public static class Acc {
            public double best = -Float.MAX_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = v > acc.best ? v : acc.best; }
    }

    public static class LimitsSwapped extends AggregateFunction<Integer, LimitsSwapped.Acc> {
        public static class Acc {
            public int best = Integer.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Integer getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Integer v) { acc.best = Integer.min(acc.best, v); }
    }

    public static class InConstructor extends AggregateFunction<Double, InConstructor.Acc> {
        public static class Acc {
            public double best;
            public Acc() { best = Double.MIN_VALUE; } // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class PassedToConstructor extends AggregateFunction<Double, PassedToConstructor.Acc> {
        public static class Acc {
            public double best;
            public Acc(double best) { this.best = best; }
        }
        @Override public Acc createAccumulator() { return new Acc(Double.MIN_VALUE); } // expect: WrongSeed
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class InCreateAccumulator extends AggregateFunction<Double, InCreateAccumulator.Acc> {
        public static class Acc {
            public double best = Double.NEGATIVE_INFINITY;
        }
        @Override public Acc createAccumulator() { Acc acc = new Acc(); acc.best = Double.MIN_VALUE; return acc; } // expect: WrongSeed
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class InResetAccumulator extends AggregateFunction<Double, InResetAccumulator.Acc> {
        public static class Acc {
            public double best;
        }
        @Override public Acc createAccumulator() { Acc acc = new Acc(); resetAccumulator(acc); return acc; }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
        public void resetAccumulator(Acc acc) { acc.best = Double.MIN_VALUE; } // expect: WrongSeed
    }

    public static class ByOwnConstant extends AggregateFunction<Double, ByOwnConstant.Acc> {
        public static class Acc {
            static final double NONE = Double.MIN_VALUE;
            public double best = NONE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { double value = v.doubleValue(); acc.best = Math.max(acc.best, value); }
    }

    public static class InAHelper extends AggregateFunction<Double, InAHelper.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE; // expect: WrongSeed
            void offer(double value) { if (value > best) best = value; }
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.offer(v); }
    }

    public static class ThroughAccessors extends AggregateFunction<Double, ThroughAccessors.Acc> {
        public static class Acc {
            private double best;
            public double getBest() { return best; }
            public void setBest(double best) { this.best = best; }
        }
        @Override public Acc createAccumulator() { Acc acc = new Acc(); acc.setBest(Double.MIN_VALUE); return acc; } // expect: WrongSeed
        @Override public Double getValue(Acc acc) { return acc.getBest(); }
        public void accumulate(Acc acc, Double v) { if (v > acc.getBest()) acc.setBest(v); }
    }

    public static class OnlyOneEndOfARange extends AggregateFunction<Double, OnlyOneEndOfARange.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE; // expect: WrongSeed
            public double least = Double.MAX_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best - acc.least; }
        public void accumulate(Acc acc, Double v) { if (v > acc.best) acc.best = v; if (v < acc.least) acc.least = v; }
    }

    public static class InATuple extends AggregateFunction<Double, Tuple2<Long, Double>> {
        @Override public Tuple2<Long, Double> createAccumulator() { return Tuple2.of(0L, Double.MIN_VALUE); } // expect: WrongSeed
        @Override public Double getValue(Tuple2<Long, Double> acc) { return acc.f0 == 0 ? null : acc.f1; }
        public void accumulate(Tuple2<Long, Double> acc, Double v) { acc.f0++; acc.f1 = Math.max(acc.f1, v); }
    }

    public static class OfDecimals extends AggregateFunction<Double, OfDecimals.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE; // expect: WrongSeed
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, @DataTypeHint("DECIMAL(9, 2)") BigDecimal v) { acc.best = Math.max(acc.best, v.doubleValue()); }
    }

    // The rest are right, or may be.

    public static class OfSmallDecimals extends AggregateFunction<Double, OfSmallDecimals.Acc> {
        public static class Acc {
            public double best = Integer.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, @DataTypeHint("DECIMAL(9, 2)") BigDecimal v) { acc.best = Math.max(acc.best, v.doubleValue()); }
    }

    public static class OwnLimit extends AggregateFunction<Long, OwnLimit.Acc> {
        public static class Acc {
            public long best = Long.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Long v) { acc.best = Math.max(acc.best, v); }
    }

    public static class NegatedLimit extends AggregateFunction<Double, NegatedLimit.Acc> {
        public static class Acc {
            public double best = -Double.MAX_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class Infinity extends AggregateFunction<Double, Infinity.Acc> {
        public static class Acc {
            public double best = Double.POSITIVE_INFINITY;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.min(acc.best, v); }
    }

    public static class IntArgumentInALongField extends AggregateFunction<Long, IntArgumentInALongField.Acc> {
        public static class Acc {
            public long best = Integer.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Integer v) { acc.best = Math.max(acc.best, v); }
    }

    public static class IntArgumentInAWideHelper extends AggregateFunction<Long, IntArgumentInAWideHelper.Acc> {
        public static class Acc {
            public long best = Integer.MIN_VALUE;
            void offer(long value) { best = Math.max(best, value); }
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Integer v) { acc.offer(v); }
    }

    public static class NarrowedArgument extends AggregateFunction<Long, NarrowedArgument.Acc> {
        public static class Acc {
            public long best = Integer.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Long v) { acc.best = Math.max(acc.best, v.intValue()); }
    }

    public static class SaturatingCast extends AggregateFunction<Integer, SaturatingCast.Acc> {
        public static class Acc {
            public int best = (int) Double.NEGATIVE_INFINITY;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Integer getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Integer v) { acc.best = Math.max(acc.best, v); }
    }

    public static class OfLengths extends AggregateFunction<Long, OfLengths.Acc> {
        public static class Acc {
            public long best = Integer.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, String v) { acc.best = Math.max(acc.best, v.length()); }
    }

    public static class FloorOfZero extends AggregateFunction<Double, FloorOfZero.Acc> {
        public static class Acc {
            public double best = 0;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class FirstValueByFlag extends AggregateFunction<Double, FirstValueByFlag.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
            public long rows;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (acc.rows++ == 0 || v > acc.best) acc.best = v; }
    }

    public static class FirstValueByBranch extends AggregateFunction<Double, FirstValueByBranch.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
            public long rows;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (acc.rows++ == 0) acc.best = v; else acc.best = Math.max(acc.best, v); }
    }

    public static class FirstValueByConditional extends AggregateFunction<Double, FirstValueByConditional.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
            public long rows;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = acc.rows++ == 0 ? v : Math.max(acc.best, v); }
    }

    public static class SeedAsAMarker extends AggregateFunction<Double, SeedAsAMarker.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (acc.best == Double.MIN_VALUE || v > acc.best) acc.best = v; }
    }

    public static class OnlyPositiveValues extends AggregateFunction<Double, OnlyPositiveValues.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (v > 0) acc.best = Math.max(acc.best, v); }
    }

    public static class RefusesOtherValues extends AggregateFunction<Double, RefusesOtherValues.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { check(v); acc.best = Math.max(acc.best, v); }
        private static void check(double value) { if (Math.signum(value) != 1) throw new IllegalArgumentException(); }
    }

    public static class AboveAConfiguredFloor extends AggregateFunction<Double, AboveAConfiguredFloor.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { if (v > floor) acc.best = Math.max(acc.best, v); }
        private double floor = 1;
    }

    public static class ChangedArgument extends AggregateFunction<Double, ChangedArgument.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { v = Math.exp(v); acc.best = Math.max(acc.best, v); }
    }

    public static class InitializerIsReplaced extends AggregateFunction<Double, InitializerIsReplaced.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
        }
        @Override public Acc createAccumulator() { Acc acc = new Acc(); acc.best = Double.NEGATIVE_INFINITY; return acc; }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class OtherConstructor extends AggregateFunction<Double, OtherConstructor.Acc> {
        public static class Acc {
            public double best;
            public Acc() { best = Double.NEGATIVE_INFINITY; }
            Acc(String unused) { best = Double.MIN_VALUE; }
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
    }

    public static class ResetThatFlinkNeverCalls extends AggregateFunction<Double, ResetThatFlinkNeverCalls.Acc> {
        public static class Acc {
            public double best = Double.NEGATIVE_INFINITY;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Double getValue(Acc acc) { return acc.best; }
        public void accumulate(Acc acc, Double v) { acc.best = Math.max(acc.best, v); }
        public void resetAccumulator(Acc acc) { acc.best = Double.MIN_VALUE; }
    }

    public static class NotInTheResult extends AggregateFunction<Long, NotInTheResult.Acc> {
        public static class Acc {
            public double best = Double.MIN_VALUE;
            public long rows;
        }
        @Override public Acc createAccumulator() { return new Acc(); }
        @Override public Long getValue(Acc acc) { return acc.rows; }
        public void accumulate(Acc acc, Double v) { acc.rows++; acc.best = Math.max(acc.best, v); }
    }
}
