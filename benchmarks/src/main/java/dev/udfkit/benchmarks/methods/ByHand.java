package dev.udfkit.benchmarks.methods;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * The same functions as people write them on Flink's classes. They check for NULL, but not whether
 * a result fits.
 */
public final class ByHand {
    private ByHand() {}

    /** Three arguments. */
    public static class GrossCents extends ScalarFunction {
        public @Nullable Long eval(
                @Nullable Long net, @Nullable Long percent, @Nullable Long surcharge) {
            if (net == null || percent == null) {
                return null;
            }
            return net + net * percent / 100 + (surcharge == null ? 0 : surcharge);
        }
    }

    /** A decimal. */
    public static class Euros extends ScalarFunction {
        public @DataTypeHint("DECIMAL(21, 2)") @Nullable BigDecimal eval(@Nullable Long cents) {
            return cents == null ? null : BigDecimal.valueOf(cents, 2);
        }
    }

    /** A row. */
    public static class Halves extends ScalarFunction {
        public @DataTypeHint("ROW<high BIGINT, low BIGINT>") @Nullable Row eval(
                @Nullable Long value) {
            return value == null ? null : Row.of(value >> 32, (long) value.intValue());
        }
    }

    /** An array, of one type only. */
    public static class Tail extends ScalarFunction {
        public @Nullable List<Long> eval(@Nullable List<Long> elements) {
            return elements == null ? null : elements.subList(1, elements.size());
        }
    }

    /** Two rows. */
    public static class Neighbours extends TableFunction<Long> {
        public void eval(@Nullable Long value) {
            if (value != null) {
                collect(value - 1);
                collect(value + 1);
            }
        }
    }

    /** The same rows from the same stream, all read before the first is emitted. */
    public static class StreamedNeighbours extends TableFunction<Long> {
        public void eval(@Nullable Long value) {
            if (value != null) {
                Methods.neighbours(value).collect(Collectors.toList()).forEach(this::collect);
            }
        }
    }
}
