package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The Java classes that have a SQL type of their own. */
final class Predefined {
    private Predefined() {}

    /** The type string of a class under a hint's defaults, or null if it has none. */
    static @Nullable String typeString(String javaClass, Hint hint) {
        int seconds =
                Objects.requireNonNullElse(
                        hint.secondPrecision, javaClass.equals("java.sql.Time") ? 0 : 9);
        switch (Names.unboxed(javaClass)) {
            case Names.STRING:
                return "STRING";
            case "boolean":
                return "BOOLEAN";
            case "byte":
                return "TINYINT";
            case "short":
                return "SMALLINT";
            case "int":
                return "INT";
            case "long":
                return "BIGINT";
            case "float":
                return "FLOAT";
            case "double":
                return "DOUBLE";
            case Names.BIG_DECIMAL:
                return hint.decimalPrecision == null
                        ? null
                        : "DECIMAL("
                                + hint.decimalPrecision
                                + ", "
                                + Objects.requireNonNullElse(hint.decimalScale, 0)
                                + ")";
            case "java.sql.Date":
            case "java.time.LocalDate":
                return "DATE";
            case "java.sql.Time":
            case "java.time.LocalTime":
                return "TIME(" + seconds + ")";
            case "java.sql.Timestamp":
            case "java.time.LocalDateTime":
                return "TIMESTAMP(" + seconds + ")";
            case "java.time.OffsetDateTime":
                return "TIMESTAMP(" + seconds + ") WITH TIME ZONE";
            case "java.time.Instant":
                return "TIMESTAMP_LTZ(" + seconds + ")";
            case "java.time.Duration":
                return "INTERVAL SECOND(" + seconds + ")";
            case "java.time.Period":
                int years = Objects.requireNonNullElse(hint.yearPrecision, 4);
                return years == 0 ? "INTERVAL MONTH" : "INTERVAL YEAR(" + years + ") TO MONTH";
            default:
                for (Root root : List.of(Root.DESCRIPTOR, Root.VARIANT, Root.BITMAP)) {
                    if (root.classes().contains(javaClass)) {
                        return root.name();
                    }
                }
                return null;
        }
    }

    /** What to write for a class of the JDK or of Flink that has no SQL type. */
    static String advice(String javaClass, Mirrors mirrors) {
        String raw =
                "keep it opaque with @DataTypeHint(value = \"RAW\", bridgedTo = "
                        + Names.simple(javaClass)
                        + ".class).";
        if (mirrors.isSubclass(javaClass, Names.MAP)) {
            return "Declare it as Map<K, V>, or " + raw;
        }
        if (mirrors.isSubclass(javaClass, Names.ITERABLE)) {
            return "Declare it as List<T>, an array or a Map, or " + raw;
        }
        if (javaClass.equals("java.util.Date") || javaClass.startsWith("java.time.")) {
            return "Use Instant, LocalDateTime or LocalDate.";
        }
        return "Use a class with a SQL type, such as String or Long, or " + raw;
    }
}
