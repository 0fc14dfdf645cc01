package dev.udfkit.benchmarks.methods;

import dev.udfkit.sdk.SqlFunction;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.annotation.DataTypeHint;

/** Methods that do next to nothing, so that what surrounds them shows. */
public final class Methods {
    private Methods() {}

    /** Two columns. */
    public static class Halves {
        public long high;
        public long low;
    }

    @SqlFunction
    static long grossCents(long net, long percent, Optional<Long> surcharge) {
        return net + net * percent / 100 + surcharge.orElse(0L);
    }

    @SqlFunction
    static @DataTypeHint("DECIMAL(21, 2)") BigDecimal euros(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }

    @SqlFunction
    static Halves halves(long value) {
        Halves halves = new Halves();
        halves.high = value >> 32;
        halves.low = (int) value;
        return halves;
    }

    @SqlFunction
    static <T> List<T> tail(List<T> elements) {
        return elements.subList(1, elements.size());
    }

    @SqlFunction
    static Stream<Long> neighbours(long value) {
        return Stream.of(value - 1, value + 1);
    }
}
