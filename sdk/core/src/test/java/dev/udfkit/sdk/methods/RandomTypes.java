package dev.udfkit.sdk.methods;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.Row;

/** Draws Java types together with their SQL types and their values, and declares their classes. */
final class RandomTypes {
    /**
     * One value twice: as a Java expression, and as Flink's default classes with lists for arrays.
     */
    record Value(String java, Object sql) {
        static final Value NULL = new Value("null", null);
    }

    record TypePair(String java, String sql, boolean needsHint, Supplier<Value> values) {
        boolean isPrimitive() {
            return java.matches("[a-z]+");
        }

        String hint() {
            return needsHint ? "@DataTypeHint(\"" + sql + "\") " : "";
        }
    }

    /** A column has its parameter's very type, since Flink's casts of nested types lose NULLs. */
    static final String TIME =
            System.getProperty("flink.version").matches("1\\..*|2\\.2\\..*")
                    ? "TIME(0)"
                    : "TIME(3)";

    private static final List<String> FIELD_NAMES =
            List.of("zeta", "alpha", "timestamp", "value", "größe", "row", "itemCount");

    private final Random random;
    private final List<String> declarations = new ArrayList<>();

    RandomTypes(Random random) {
        this.random = random;
    }

    /** The member classes that the types so far need. */
    String declarations() {
        return String.join("\n", declarations);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Value valueOrNull(TypePair type) {
        return !type.isPrimitive() && random.nextInt(6) == 0 ? Value.NULL : type.values().get();
    }

    TypePair any() {
        return random.nextInt(4) == 0 ? primitive() : reference(2);
    }

    TypePair reference(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 1 -> list(reference(depth - 1));
            case 2 -> array(random.nextBoolean() ? primitive() : reference(depth - 1));
            case 3 -> map(reference(depth - 1));
            case 4, 5 ->
                    structure(
                            Stream.generate(
                                            () ->
                                                    random.nextInt(3) == 0
                                                            ? primitive()
                                                            : reference(depth - 1))
                                    .limit(1 + random.nextInt(3))
                                    .toList());
            default -> leaf();
        };
    }

    TypePair primitive() {
        return pick(
                List.of(
                        leaf("boolean", "BOOLEAN", n -> n % 2 == 0, "%s"),
                        leaf("short", "SMALLINT", n -> (short) n, "(short) %s"),
                        leaf("int", "INT", n -> n * 1000, "%s"),
                        leaf("long", "BIGINT", n -> n * 10_000_000_000L, "%sL"),
                        leaf("float", "FLOAT", n -> n / 4f, "%sf"),
                        leaf("double", "DOUBLE", n -> n / 3d, "%sd")));
    }

    /** The types that a type variable is drawn for, and that need no hint. */
    TypePair comparable() {
        return pick(
                List.of(
                        leaf("String", "STRING", n -> "é" + n, "\"%s\""),
                        leaf("Boolean", "BOOLEAN", n -> n % 2 == 0, "Boolean.valueOf(%s)"),
                        leaf("Byte", "TINYINT", n -> (byte) n, "Byte.valueOf(\"%s\")"),
                        leaf("Integer", "INT", n -> n, "Integer.valueOf(%s)"),
                        leaf("Long", "BIGINT", n -> n * 10_000_000_000L, "Long.valueOf(%sL)"),
                        leaf("Double", "DOUBLE", n -> n / 3d, "Double.valueOf(%s)"),
                        leaf(
                                "LocalDate",
                                "DATE",
                                LocalDate::ofEpochDay,
                                "LocalDate.parse(\"%s\")")));
    }

    private TypePair leaf() {
        IntFunction<Object> dateTime = n -> LocalDateTime.of(2024, 1, 31, 12, 0, 1).plusNanos(n);
        return switch (random.nextInt(24)) {
            case 0, 1 ->
                    hinted(
                            leaf(
                                    "BigDecimal",
                                    "DECIMAL(6, 2)",
                                    n -> BigDecimal.valueOf(n * 9_999L, 2),
                                    "new BigDecimal(\"%s\")"));
            case 2 -> hinted(leaf("String", "VARCHAR(4)", n -> "v" + n, "\"%s\""));
            case 3 ->
                    leaf("LocalDateTime", "TIMESTAMP(9)", dateTime, "LocalDateTime.parse(\"%s\")");
            case 4 ->
                    leaf(
                            "java.sql.Timestamp",
                            "TIMESTAMP(9)",
                            dateTime,
                            "java.sql.Timestamp.valueOf(LocalDateTime.parse(\"%s\"))");
            case 5 ->
                    hinted(
                            leaf(
                                    "Instant",
                                    "TIMESTAMP_LTZ(3)",
                                    Instant::ofEpochMilli,
                                    "Instant.parse(\"%s\")"));
            case 6 ->
                    leaf(
                            "LocalTime",
                            TIME,
                            n -> LocalTime.NOON.plusSeconds(n),
                            "LocalTime.parse(\"%s\")");
            case 7 ->
                    leaf(
                            "Duration",
                            "INTERVAL SECOND(3)",
                            Duration::ofMillis,
                            "Duration.parse(\"%s\")");
            case 8 -> leaf("Period", "INTERVAL MONTH", Period::ofMonths, "Period.parse(\"%s\")");
            case 9 ->
                    leaf(
                            "java.sql.Date",
                            "DATE",
                            LocalDate::ofEpochDay,
                            "java.sql.Date.valueOf(\"%s\")");
            case 10 ->
                    new TypePair(
                            "byte[]",
                            "BYTES",
                            false,
                            () -> {
                                byte only = (byte) random.nextInt();
                                return new Value("new byte[] {" + only + "}", new byte[] {only});
                            });
            case 11 ->
                    hinted(
                            leaf(
                                    "Row",
                                    "ROW<n INT>",
                                    Row::of,
                                    "Row.of(%s)",
                                    row -> ((Row) row).getField(0)));
            default -> comparable();
        };
    }

    private TypePair leaf(String java, String sql, IntFunction<Object> values, String expression) {
        return leaf(java, sql, values, expression, value -> value);
    }

    private TypePair leaf(
            String java,
            String sql,
            IntFunction<Object> values,
            String expression,
            Function<Object, Object> text) {
        return new TypePair(
                java,
                sql,
                false,
                () -> {
                    Object value = values.apply(random.nextInt(199) - 99);
                    return new Value(expression.formatted(text.apply(value)), value);
                });
    }

    private static TypePair hinted(TypePair type) {
        return new TypePair(type.java(), type.sql(), true, type.values());
    }

    TypePair list(TypePair element) {
        return sequence(
                "List<" + element.java() + ">",
                element,
                "Plain.<" + element.java() + ">list(new Object[] {%s})");
    }

    TypePair array(TypePair element) {
        String erased = element.java().replaceAll("<.*>", "").replaceAll("\\bT\\b", "Object");
        return sequence(
                element.java() + "[]",
                element,
                "(" + element.java() + "[]) new " + erased + "[] {%s}");
    }

    private TypePair sequence(String java, TypePair element, String expression) {
        return new TypePair(
                java,
                "ARRAY<" + element.sql() + ">",
                element.needsHint(),
                () -> {
                    List<Value> values =
                            Stream.generate(() -> valueOrNull(element))
                                    .limit(random.nextInt(4))
                                    .toList();
                    return new Value(
                            expression.formatted(
                                    values.stream().map(Value::java).collect(joining(", "))),
                            values.stream().map(Value::sql).toList());
                });
    }

    TypePair map(TypePair element) {
        return new TypePair(
                "Map<String, " + element.java() + ">",
                "MAP<STRING, " + element.sql() + ">",
                element.needsHint(),
                () -> {
                    Value value = valueOrNull(element);
                    Map<Object, Object> map =
                            new HashMap<>(Collections.singletonMap("key", value.sql()));
                    return new Value(
                            "Collections.<String, "
                                    + element.java()
                                    + ">singletonMap(\"key\", "
                                    + value.java()
                                    + ")",
                            map);
                });
    }

    /** A record or a POJO of one of the usual styles. It is generic if a field has T in it. */
    TypePair structure(List<TypePair> fields) {
        List<String> names = new ArrayList<>(FIELD_NAMES);
        Collections.shuffle(names, random);
        String name = "Type" + declarations.size();
        String java =
                name
                        + (fields.stream().anyMatch(field -> field.java().matches(".*\\bT\\b.*"))
                                ? "<T>"
                                : "");
        Function<String, List<String>> each =
                template ->
                        IntStream.range(0, fields.size())
                                .mapToObj(
                                        i ->
                                                template.replace("HINT", fields.get(i).hint())
                                                        .replace("TYPE", fields.get(i).java())
                                                        .replace("NAME", names.get(i)))
                                .toList();
        String parameters = String.join(", ", each.apply("TYPE NAME"));
        String access = pick(List.of("public ", ""));
        String factory =
                "static " + (java.equals(name) ? "" : "<T> ") + java + " of(" + parameters + ") { ";
        String construct =
                "return new " + java + "(" + String.join(", ", each.apply("NAME")) + "); }";
        String assign =
                java
                        + " it = new "
                        + java
                        + "(); "
                        + String.join(" ", each.apply("it.NAME = NAME;"))
                        + " return it; }";
        String opening = access + "static class " + java + " { ";
        declarations.add(
                switch (random.nextInt(5)) {
                    case 0 ->
                            opening
                                    + String.join(" ", each.apply("HINT public TYPE NAME;"))
                                    + factory
                                    + assign
                                    + "}";
                    case 1 ->
                            opening
                                    + String.join(
                                            " ",
                                            each.apply(
                                                    "HINT private TYPE NAME; public TYPE get_NAME() { return NAME; } public void set_NAME(TYPE x) { NAME = x; }"))
                                    + factory
                                    + assign
                                    + "}";
                    case 2 ->
                            opening
                                    + String.join(
                                            " ",
                                            each.apply(
                                                    "HINT private final TYPE NAME; public TYPE NAME() { return NAME; }"))
                                    + name
                                    + "("
                                    + parameters
                                    + ") { "
                                    + String.join(" ", each.apply("this.NAME = NAME;"))
                                    + " }"
                                    + factory
                                    + construct
                                    + "}";
                    default ->
                            access
                                    + "record "
                                    + java
                                    + "("
                                    + String.join(", ", each.apply("HINT TYPE NAME"))
                                    + ") { "
                                    + factory
                                    + construct
                                    + "}";
                });
        String sql =
                IntStream.range(0, fields.size())
                        .mapToObj(i -> "`" + names.get(i) + "` " + fields.get(i).sql())
                        .collect(joining(", ", "ROW<", ">"));
        return new TypePair(
                java,
                sql,
                false,
                () -> {
                    List<Value> values = fields.stream().map(this::valueOrNull).toList();
                    return new Value(
                            values.stream()
                                    .map(Value::java)
                                    .collect(joining(", ", name + ".of(", ")")),
                            Row.of(values.stream().map(Value::sql).toArray()));
                });
    }
}
