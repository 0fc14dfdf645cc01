package dev.udfkit.testkit.correct;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.types.Row;

/** Correct aggregates. */
public final class Aggregates {
    private Aggregates() {}

    static <K> void count(Map<K, Long> counts, K key, long change) {
        if (key != null) {
            counts.merge(
                    key, change, (before, added) -> before + added == 0 ? null : before + added);
        }
    }

    /** Keeps sums in an array of longs. */
    public abstract static class Sums<T> extends AggregateFunction<T, long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[2];
        }

        public void merge(long[] sums, Iterable<long[]> others) {
            others.forEach(other -> add(sums, other[0], other[1]));
        }

        static void add(long[] sums, long first, long second) {
            sums[0] = Math.addExact(sums[0], first);
            sums[1] = Math.addExact(sums[1], second);
        }
    }

    public static class Every extends Sums<Boolean> {
        public void accumulate(long[] falses, Boolean flag) {
            add(falses, Boolean.FALSE.equals(flag) ? 1 : 0, 0);
        }

        public void retract(long[] falses, Boolean flag) {
            add(falses, Boolean.FALSE.equals(flag) ? -1 : 0, 0);
        }

        @Override
        public Boolean getValue(long[] falses) {
            return falses[0] == 0;
        }
    }

    public static class WeightedMean extends Sums<Float> {
        public void accumulate(long[] sums, Short value, byte weight) {
            add(sums, value == null ? 0 : (long) value * weight, value == null ? 0 : weight);
        }

        @Override
        public Float getValue(long[] sums) {
            return sums[1] == 0 ? null : (float) sums[0] / sums[1];
        }
    }

    @FunctionHint(
            input = @DataTypeHint("INTERVAL SECOND(3)"),
            output = @DataTypeHint("INTERVAL SECOND(3)"))
    public static class TotalTime extends Sums<Duration> {
        public void accumulate(long[] millis, Duration time) {
            add(millis, time == null ? 0 : time.toMillis(), 0);
        }

        @Override
        public Duration getValue(long[] millis) {
            return Duration.ofMillis(millis[0]);
        }
    }

    @FunctionHint(output = @DataTypeHint("ROW<elements BIGINT, entries BIGINT>"))
    public static class Sizes extends Sums<Row> {
        public void accumulate(long[] sizes, Double[] array, Map<String, byte[]> map) {
            add(sizes, array == null ? 0 : array.length, map == null ? 0 : map.size());
        }

        public void retract(long[] sizes, Double[] array, Map<String, byte[]> map) {
            add(sizes, array == null ? 0 : -array.length, map == null ? 0 : -map.size());
        }

        @Override
        public Row getValue(long[] sizes) {
            return Row.of(sizes[0], sizes[1]);
        }
    }

    /** Overflows to infinity in one order of the rows, and not in another. */
    public static class Product extends AggregateFunction<Double, double[]> {
        @Override
        public double[] createAccumulator() {
            return new double[] {1};
        }

        public void accumulate(double[] product, Double factor) {
            product[0] *= factor == null ? 1 : factor;
        }

        public void merge(double[] product, Iterable<double[]> others) {
            others.forEach(other -> product[0] *= other[0]);
        }

        @Override
        public Double getValue(double[] product) {
            return product[0];
        }
    }

    public static class Span {
        public LocalDate first;
        public LocalDate last;
    }

    public static class DateSpan extends AggregateFunction<Span, Span> {
        @Override
        public Span createAccumulator() {
            return new Span();
        }

        public void accumulate(Span span, LocalDate day) {
            if (day != null) {
                span.first = span.first == null || day.isBefore(span.first) ? day : span.first;
                span.last = span.last == null || day.isAfter(span.last) ? day : span.last;
            }
        }

        @Override
        public Span getValue(Span span) {
            Span copy = new Span();
            accumulate(copy, span.first);
            accumulate(copy, span.last);
            return copy;
        }
    }

    public static class BusyHours extends AggregateFunction<Integer[], Map<Integer, Long>> {
        @Override
        public Map<Integer, Long> createAccumulator() {
            return new HashMap<>();
        }

        public void accumulate(Map<Integer, Long> hours, @DataTypeHint("TIME(0)") LocalTime time) {
            count(hours, time == null ? null : time.getHour(), 1);
        }

        @Override
        public Integer[] getValue(Map<Integer, Long> hours) {
            return hours.keySet().stream().sorted().toArray(Integer[]::new);
        }
    }

    public static class Times {
        public ListView<LocalDateTime> times = new ListView<>();
    }

    public static class MiddleTime extends AggregateFunction<LocalDateTime, Times> {
        @Override
        public Times createAccumulator() {
            return new Times();
        }

        public void accumulate(Times acc, LocalDateTime time) throws Exception {
            if (time != null) {
                acc.times.add(time);
            }
        }

        public void merge(Times acc, Iterable<Times> others) throws Exception {
            for (Times other : others) {
                acc.times.addAll(other.times.getList());
            }
        }

        @Override
        public LocalDateTime getValue(Times acc) {
            List<LocalDateTime> sorted = acc.times.getList().stream().sorted().toList();
            return sorted.isEmpty() ? null : sorted.get(sorted.size() / 2);
        }
    }

    public static class Sketch {
        @DataTypeHint(value = "RAW", bridgedTo = BitSet.class)
        public BitSet bits = new BitSet();
    }

    public static class Bloom extends AggregateFunction<byte[], Sketch> {
        @Override
        public Sketch createAccumulator() {
            return new Sketch();
        }

        public void accumulate(Sketch sketch, byte[] key) {
            sketch.bits.set(Arrays.hashCode(key) & 63);
        }

        @Override
        public byte[] getValue(Sketch sketch) {
            return sketch.bits.toByteArray();
        }
    }

    @FunctionHint(
            input = @DataTypeHint("ROW<price DECIMAL(8, 2), code CHAR(2)>"),
            output = @DataTypeHint("MULTISET<STRING>"))
    public static class PricedCodes
            extends AggregateFunction<Map<String, Integer>, Map<String, Long>> {
        @Override
        public Map<String, Long> createAccumulator() {
            return new HashMap<>();
        }

        public void accumulate(Map<String, Long> counts, Row item) {
            count(counts, item == null || item.getField(0) == null ? null : item.getFieldAs(1), 1);
        }

        @Override
        public Map<String, Integer> getValue(Map<String, Long> counts) {
            return counts.entrySet().stream()
                    .collect(
                            Collectors.toMap(
                                    Map.Entry::getKey, entry -> entry.getValue().intValue()));
        }
    }

    /** Refuses text that is no number. */
    public static class SumOfText extends Sums<Long> {
        public void accumulate(long[] sum, String text) {
            add(sum, text == null || !text.matches("[-\\d].*") ? 0 : Long.parseLong(text), 0);
        }

        @Override
        public Long getValue(long[] sum) {
            return sum[0];
        }
    }

    public static class Longest
            implements org.apache.flink.api.common.functions.AggregateFunction<
                    String, Integer, Integer> {
        @Override
        public Integer createAccumulator() {
            return 0;
        }

        @Override
        public Integer add(String text, Integer longest) {
            return Math.max(longest, text.length());
        }

        @Override
        public Integer merge(Integer first, Integer second) {
            return Math.max(first, second);
        }

        @Override
        public Integer getResult(Integer longest) {
            return longest;
        }
    }
}
