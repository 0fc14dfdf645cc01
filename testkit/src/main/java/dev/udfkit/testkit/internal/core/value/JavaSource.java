package dev.udfkit.testkit.internal.core.value;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints plain values as Java expressions that the testkit reads back as the same value. */
public final class JavaSource {
    private JavaSource() {}

    /** Whether the value has such an expression. RAW values and table results have none. */
    public static boolean canShow(@Nullable Object value) {
        return PlainValues.leaves(value).noneMatch(leaf -> leaf instanceof Opaque);
    }

    public static String of(@Nullable Object value) {
        if (value == null) {
            return "null";
        } else if (value instanceof Long) {
            return value + "L";
        } else if (value instanceof Double || value instanceof Float) {
            return floatingPoint((Number) value);
        } else if (value instanceof Byte || value instanceof Short) {
            return "(" + (value instanceof Byte ? "byte" : "short") + ") " + value;
        } else if (value instanceof Integer || value instanceof Boolean) {
            return value.toString();
        } else if (value instanceof BigDecimal) {
            return "new BigDecimal(\"" + ValueText.of(value) + "\")";
        } else if (value instanceof Bytes) {
            return "new byte[] "
                    + Arrays.toString(((Bytes) value).toArray())
                            .replace('[', '{')
                            .replace(']', '}');
        } else if (value instanceof Struct) {
            return "row(" + arguments(((Struct) value).fields()) + ")";
        } else if (value instanceof List) {
            return "new Object[] {" + join((List<?>) value) + "}";
        } else if (value instanceof Map) {
            return map((Map<?, ?>) value);
        }
        return ValueText.quote(value.toString());
    }

    /** For methods that take varargs from the third place on, and would spread an array there. */
    public static String arguments(List<?> values) {
        boolean spreads =
                values.size() == 3 && (values.get(2) == null || values.get(2) instanceof List);
        return spreads
                ? join(values.subList(0, 2)) + ", (Object) " + of(values.get(2))
                : join(values);
    }

    private static String join(Collection<?> values) {
        return values.stream().map(JavaSource::of).collect(joining(", "));
    }

    private static String floatingPoint(Number number) {
        String suffix = number instanceof Float ? "f" : "";
        if (Double.isFinite(number.doubleValue())) {
            return number + suffix;
        }
        return Math.signum(number.doubleValue()) > 0
                ? "1 / 0.0" + suffix
                : (number.doubleValue() < 0 ? "-1" : "0") + " / 0.0" + suffix;
    }

    private static String map(Map<?, ?> map) {
        if (map.entrySet().stream()
                .anyMatch(entry -> entry.getKey() == null || entry.getValue() == null)) {
            return map.entrySet().stream()
                    .map(entry -> "put(" + of(entry.getKey()) + ", " + of(entry.getValue()) + ");")
                    .collect(joining(" ", "new HashMap<Object, Object>() {{ ", " }}"));
        }
        return map.entrySet().stream()
                .map(entry -> "Map.entry(" + of(entry.getKey()) + ", " + of(entry.getValue()) + ")")
                .collect(joining(", ", "Map.ofEntries(", ")"));
    }
}
