package dev.udfkit.testkit.internal.value;

import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks inside nested plain values. */
public final class PlainValues {
    private PlainValues() {}

    /** Every value that has no parts, NULLs included. */
    public static Stream<@Nullable Object> leaves(@Nullable Object value) {
        if (value instanceof Struct) {
            return leaves(((Struct) value).fields());
        } else if (value instanceof Bag) {
            return leaves(((Bag) value).rows());
        } else if (value instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) value;
            return Stream.concat(leaves(map.keySet()), leaves(map.values()));
        } else if (value instanceof Collection) {
            return ((Collection<?>) value).stream().flatMap(PlainValues::leaves);
        }
        return Stream.of(value);
    }

    /** The largest absolute value among the numbers that pass the test, or 0. NaN is left out. */
    public static double magnitude(@Nullable Object value, Predicate<Object> test) {
        return leaves(value)
                .filter(leaf -> leaf instanceof Number && test.test(leaf))
                .mapToDouble(leaf -> Math.abs(((Number) leaf).doubleValue()))
                .filter(magnitude -> !Double.isNaN(magnitude))
                .max()
                .orElse(0);
    }

    public static boolean isFloatingPoint(@Nullable Object value) {
        return value instanceof Double || value instanceof Float;
    }
}
