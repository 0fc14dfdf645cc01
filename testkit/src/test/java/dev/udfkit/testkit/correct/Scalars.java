package dev.udfkit.testkit.correct;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;
import org.apache.flink.util.Preconditions;

/** Correct scalar functions. */
public final class Scalars {
    private Scalars() {}

    public static class Implies extends ScalarFunction {
        public Boolean eval(Boolean premise, Boolean conclusion) {
            return (premise == null || conclusion == null) ? null : (!premise || conclusion);
        }
    }

    public static class Pack extends ScalarFunction {
        public int eval(byte high, short low) {
            return high << 16 | (low & 0xffff);
        }
    }

    public static class Factorial extends ScalarFunction {
        public Long eval(Integer n) {
            if (n == null) {
                return null;
            }
            Preconditions.checkArgument(n >= 0, "negative");
            long product = 1;
            for (int factor = 2; factor <= n; factor++) {
                product = Math.multiplyExact(product, factor);
            }
            return product;
        }
    }

    /** Gives NaN and the infinities. */
    public static class LogRatio extends ScalarFunction {
        public Double eval(Double value, Float base) {
            return value == null || base == null
                    ? null
                    : StrictMath.log(value) / StrictMath.log(base);
        }
    }

    public static class Halve extends ScalarFunction {
        public Float eval(Float value) {
            return value == null ? null : value / 2;
        }
    }

    public static class Vat extends ScalarFunction {
        public @DataTypeHint("DECIMAL(14, 2)") BigDecimal eval(
                @DataTypeHint("DECIMAL(12, 2)") BigDecimal net) {
            return net == null ? null : net.multiply(new BigDecimal("0.19"));
        }
    }

    public static class CountryCode extends ScalarFunction {
        public String eval(
                @DataTypeHint("CHAR(2)") String code, @DataTypeHint("VARCHAR(3)") String region) {
            return code + "-" + region;
        }
    }

    public static class Decode extends ScalarFunction {
        public byte[] eval(String base64) {
            return base64 == null ? null : Base64.getDecoder().decode(base64);
        }
    }

    public static class Hex extends ScalarFunction {
        public String eval(@DataTypeHint("BINARY(4)") byte[] head, byte[] rest) {
            return head == null || rest == null
                    ? null
                    : HexFormat.of().formatHex(head) + HexFormat.of().formatHex(rest);
        }
    }

    public static class MonthEnd extends ScalarFunction {
        public LocalDate eval(LocalDate day) {
            return day == null ? null : day.withDayOfMonth(day.lengthOfMonth());
        }
    }

    public static class NextHour extends ScalarFunction {
        public @DataTypeHint("TIME(0)") LocalTime eval(@DataTypeHint("TIME(0)") LocalTime time) {
            return time == null ? null : time.plusHours(1);
        }
    }

    public static class StartOfDay extends ScalarFunction {
        public LocalDateTime eval(LocalDateTime time) {
            return time == null ? null : time.toLocalDate().atStartOfDay();
        }
    }

    public static class Elapsed extends ScalarFunction {
        public @DataTypeHint("INTERVAL SECOND(3)") Duration eval(
                @DataTypeHint("TIMESTAMP_LTZ(3)") Instant from, Instant to) {
            return from == null || to == null
                    ? null
                    : Duration.between(from, to).truncatedTo(ChronoUnit.MILLIS);
        }
    }

    public static class Months extends ScalarFunction {
        public Long eval(
                @DataTypeHint("INTERVAL MONTH") Period period,
                @DataTypeHint("INTERVAL SECOND(3)") Duration rest) {
            return period == null || rest == null
                    ? null
                    : period.toTotalMonths() + rest.toDays() / 30;
        }
    }

    public static class Sorted extends ScalarFunction {
        public List<Long> eval(Long[] values) {
            return values == null
                    ? null
                    : Arrays.stream(values).filter(Objects::nonNull).sorted().toList();
        }
    }

    public static class Lengths extends ScalarFunction {
        public Map<String, Integer> eval(Map<String, List<String>> lists) {
            Map<String, Integer> lengths = new HashMap<>();
            if (lists != null) {
                lists.forEach((key, list) -> lengths.put(key, list == null ? null : list.size()));
            }
            return lengths;
        }
    }

    public static class Cardinality extends ScalarFunction {
        public Integer eval(@DataTypeHint("MULTISET<DATE>") Map<LocalDate, Integer> days) {
            return days == null ? null : days.values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    public static class Swap extends ScalarFunction {
        public @DataTypeHint("ROW<b ARRAY<BYTES>, a DOUBLE>") Row eval(
                @DataTypeHint("ROW<a DOUBLE, b ARRAY<BYTES>>") Row pair) {
            return pair == null ? null : Row.of(pair.getField(1), pair.getField(0));
        }
    }

    public static class Bits extends ScalarFunction {
        public @DataTypeHint(value = "RAW", bridgedTo = BitSet.class) BitSet eval(Long word) {
            return word == null ? null : BitSet.valueOf(new long[] {word});
        }
    }

    public static class OnInternalData extends ScalarFunction {
        public @DataTypeHint(value = "STRING", bridgedTo = StringData.class) StringData eval(
                @DataTypeHint(value = "ROW<name STRING>", bridgedTo = RowData.class)
                        RowData person) {
            return person == null || person.isNullAt(0) ? null : person.getString(0);
        }
    }

    public static class FirstPresent extends ScalarFunction {
        public String eval(String... values) {
            return Arrays.stream(values).filter(Objects::nonNull).findFirst().orElse(null);
        }
    }

    /** Its inference names no inputs, so its method alone tells what it takes. */
    public static class Label extends ScalarFunction {
        public String eval(String name, int rank, Boolean bold, LocalDate since) {
            return name + rank + bold + since;
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.STRING()))
                    .build();
        }
    }

    public static class Token extends ScalarFunction {
        private transient Random random = new Random();

        @Override
        public void open(FunctionContext context) {
            random = new Random();
        }

        public Long eval() {
            return random.nextLong();
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class ReverseLater extends AsyncScalarFunction {
        private transient ExecutorService pool;

        @Override
        public void open(FunctionContext context) {
            pool = Executors.newFixedThreadPool(2);
        }

        public void eval(CompletableFuture<String> result, String text) {
            pool.execute(() -> result.complete(new StringBuilder(text).reverse().toString()));
        }

        @Override
        public void close() {
            pool.shutdown();
        }
    }
}
