package dev.udfkit.testkit.evidence;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.util.Preconditions;

/** Functions that go wrong only on values that the laws leave out, and their twins. */
public final class Edges {
    private Edges() {}

    public static class Largest extends AggregateFunction<Double, Largest.Top> {
        public static class Top {
            public Double value;
        }

        @Override
        public Top createAccumulator() {
            return new Top();
        }

        public void accumulate(Top top, Double value) {
            if (value != null && (top.value == null || beats(value, top.value))) {
                top.value = value;
            }
        }

        @Override
        public Double getValue(Top top) {
            return top.value == null ? null : top.value + 0.0;
        }

        boolean beats(double value, double best) {
            return value > best;
        }
    }

    public static class LargestInTotalOrder extends Largest {
        @Override
        boolean beats(double value, double best) {
            return Double.compare(value, best) > 0;
        }
    }

    public static class InCents extends ScalarFunction {
        public String eval(double amount) {
            return BigDecimal.valueOf(amount).movePointRight(2).toPlainString();
        }
    }

    public static class InCentsIfFinite extends ScalarFunction {
        public String eval(double amount) {
            Preconditions.checkArgument(Double.isFinite(amount));
            return BigDecimal.valueOf(amount).movePointRight(2).toPlainString();
        }
    }

    public static class Halvings extends ScalarFunction {
        public int eval(double number) {
            int count = 0;
            for (double rest = number; rest > 1; rest /= 2) {
                count++;
            }
            return count;
        }
    }

    public static class NightsOfAStay extends ScalarFunction {
        public Integer eval(LocalDate first, LocalDate end) {
            if (first == null || end == null) {
                return null;
            }
            int[] byDecade = new int[300];
            int nights = 0;
            for (LocalDate day = first; day.isBefore(end); day = day.plusDays(1)) {
                nights++;
            }
            return nights + byDecade[first.getYear() / 10];
        }
    }
}
