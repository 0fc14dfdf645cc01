package dev.udfkit.sdk.methods;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.Row;

/** Writes a value as the same text whether it is in Flink's classes or in a method's. */
public final class Plain {
    private Plain() {}

    /** Which of the calls that a method expects has these arguments. */
    public static int callWith(String[] expected, Object[] arguments) {
        assertThat(text(arguments)).isIn(List.of(expected));
        return List.of(expected).indexOf(text(arguments));
    }

    @SuppressWarnings("unchecked")
    public static <T> List<T> list(Object[] elements) {
        return (List<T>) Arrays.asList(elements);
    }

    static String text(Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof Optional<?> optional) {
            return text(optional.orElse(null));
        } else if (value instanceof java.sql.Timestamp timestamp) {
            return text(timestamp.toLocalDateTime());
        } else if (value instanceof java.sql.Date date) {
            return text(date.toLocalDate());
        } else if (value instanceof List<?> list) {
            return join(list.stream(), "[", "]");
        } else if (value.getClass().isArray()) {
            return join(
                    IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)),
                    "[",
                    "]");
        } else if (value instanceof Map<?, ?> map) {
            return join(
                    map.entrySet().stream().map(entry -> Row.of(entry.getKey(), entry.getValue())),
                    "{",
                    "}");
        } else if (value instanceof Row row) {
            return join(IntStream.range(0, row.getArity()).mapToObj(row::getField), "(", ")");
        } else if (value.getClass().getPackageName().equals("acme")) {
            return join(
                    Stream.of(value.getClass().getDeclaredFields())
                            .map(field -> read(field, value)),
                    "(",
                    ")");
        }
        return value.getClass().getSimpleName() + " " + value;
    }

    private static String join(Stream<?> parts, String open, String close) {
        return parts.map(Plain::text).collect(joining(", ", open, close));
    }

    private static Object read(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }
}
