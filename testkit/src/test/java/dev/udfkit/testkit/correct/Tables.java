package dev.udfkit.testkit.correct;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableAggregateFunction.RetractableCollector;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/** Correct table functions and table aggregates. */
public final class Tables {
    private Tables() {}

    /** Dates far apart ask for millions of rows. */
    public static class Days extends TableFunction<LocalDate> {
        public void eval(LocalDate from, LocalDate until) {
            if (from != null && until != null && from.isBefore(until)) {
                from.datesUntil(until).forEach(this::collect);
            }
        }
    }

    @FunctionHint(output = @DataTypeHint("ROW<name STRING, amount DECIMAL(10, 2)>"))
    public static class Entries extends TableFunction<Row> {
        public void eval(
                @DataTypeHint("MAP<STRING, DECIMAL(10, 2)>") Map<String, BigDecimal> amounts) {
            if (amounts != null) {
                new TreeMap<>(amounts).forEach((name, amount) -> collect(Row.of(name, amount)));
            }
        }
    }

    public static class Piece {
        public int index;
        public byte[] bytes;
    }

    public static class Pieces extends TableFunction<Piece> {
        public void eval(byte[] blob) {
            for (int start = 0; blob != null && start < blob.length; start += 3) {
                Piece piece = new Piece();
                piece.index = start / 3;
                piece.bytes = Arrays.copyOfRange(blob, start, Math.min(blob.length, start + 3));
                collect(piece);
            }
        }
    }

    /** Emits NULL elements, and arrays as values. */
    public static class Unnest extends TableFunction<Short[]> {
        public void eval(Short[][] rows) {
            if (rows != null) {
                Arrays.stream(rows).forEach(this::collect);
            }
        }
    }

    public static class Frequency {
        public String word;
        public long count;
    }

    public static class Frequencies extends TableAggregateFunction<Frequency, Map<String, Long>> {
        @Override
        public Map<String, Long> createAccumulator() {
            return new HashMap<>();
        }

        public void accumulate(Map<String, Long> counts, String word) {
            Aggregates.count(counts, word, 1);
        }

        public void retract(Map<String, Long> counts, String word) {
            Aggregates.count(counts, word, -1);
        }

        public void merge(Map<String, Long> counts, Iterable<Map<String, Long>> others) {
            others.forEach(
                    other -> other.forEach((word, count) -> Aggregates.count(counts, word, count)));
        }

        public void emitValue(Map<String, Long> counts, Collector<Frequency> out) {
            counts.forEach(
                    (word, count) -> {
                        Frequency frequency = new Frequency();
                        frequency.word = word;
                        frequency.count = count;
                        out.collect(frequency);
                    });
        }
    }

    public static class Flags
            extends TableAggregateFunction<Map<Boolean, Long>, Map<Boolean, Long>> {
        @Override
        public Map<Boolean, Long> createAccumulator() {
            return new HashMap<>();
        }

        public void accumulate(Map<Boolean, Long> counts, Boolean flag) {
            Aggregates.count(counts, flag, 1);
        }

        public void emitValue(Map<Boolean, Long> counts, Collector<Map<Boolean, Long>> out) {
            out.collect(new HashMap<>(counts));
        }
    }

    /** Has only updates, and notes the row to retract in accumulate. */
    public static class Latest extends TableAggregateFunction<Instant, Instant[]> {
        @Override
        public Instant[] createAccumulator() {
            return new Instant[2];
        }

        public void accumulate(Instant[] nowAndBefore, Instant time) {
            nowAndBefore[1] = nowAndBefore[0];
            if (time != null && (nowAndBefore[0] == null || time.isAfter(nowAndBefore[0]))) {
                nowAndBefore[0] = time;
            }
        }

        public void emitUpdateWithRetract(
                Instant[] nowAndBefore, RetractableCollector<Instant> out) {
            if (!Objects.equals(nowAndBefore[0], nowAndBefore[1])) {
                Optional.ofNullable(nowAndBefore[1]).ifPresent(out::retract);
                out.collect(nowAndBefore[0]);
            }
        }
    }
}
