package dev.udfkit.testkit.internal.core.value;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints plain values for people. Equal values give equal text. */
public final class ValueText {
    private ValueText() {}

    public static String of(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof String) {
            return quote((String) value);
        } else if (value instanceof BigDecimal) {
            return ((BigDecimal) value).toPlainString();
        } else if (value instanceof List) {
            return "[" + join((List<?>) value) + "]";
        } else if (value instanceof Map) {
            return ((Map<?, ?>) value)
                    .entrySet().stream()
                            .map(entry -> of(entry.getKey()) + "=" + of(entry.getValue()))
                            .sorted()
                            .collect(joining(", ", "{", "}"));
        }
        return value.toString();
    }

    public static String join(Collection<?> values) {
        return values.stream().map(ValueText::of).collect(joining(", "));
    }

    static String joinSorted(Collection<?> values) {
        return values.stream().map(ValueText::of).sorted().collect(joining(", "));
    }

    /** A Java string literal. Letters of all scripts stay readable. */
    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int escape = "\"\\\n\r\t".indexOf(c);
            if (escape >= 0) {
                quoted.append('\\').append("\"\\nrt".charAt(escape));
            } else if (Character.isISOControl(c)) {
                quoted.append(String.format("\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
