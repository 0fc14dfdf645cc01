package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.types.TypeTokens.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Parses the type string of a hint with the grammar and limits of Flink's parser. */
final class TypeParser {
    /** Why a type string is refused, and what to write. */
    static final class SyntaxException extends RuntimeException {
        private static final long serialVersionUID = 1L;
        final String reason;
        final String fix;

        SyntaxException(String reason, String fix) {
            super(reason, null, false, false);
            this.reason = reason;
            this.fix = fix;
        }
    }

    private static final int MAX_NESTING = 200;
    private static final Map<String, String> SQL_NAMES =
            Map.of(
                    "LONG",
                    "BIGINT",
                    "SHORT",
                    "SMALLINT",
                    "BYTE",
                    "TINYINT",
                    "BOOL",
                    "BOOLEAN",
                    "TEXT",
                    "STRING",
                    "BIGDECIMAL",
                    "DECIMAL(p, s)",
                    "DATETIME",
                    "TIMESTAMP(3)",
                    "INSTANT",
                    "TIMESTAMP_LTZ(3)",
                    "LIST",
                    "ARRAY<...>",
                    "REAL",
                    "FLOAT");

    private final TypeTokens tokens;
    private boolean leavesOutScale;

    TypeParser(String source, Set<String> keywords) {
        tokens = new TypeTokens(source, keywords);
    }

    /** Whether the type can be parsed without risking the compiler's stack. */
    static boolean isShallow(String source) {
        int depth = 0;
        for (int i = 0; i < source.length() && depth <= MAX_NESTING; i++) {
            depth += "<(".indexOf(source.charAt(i)) >= 0 ? 1 : 0;
            depth -= ">)".indexOf(source.charAt(i)) >= 0 ? 1 : 0;
        }
        return depth <= MAX_NESTING;
    }

    SqlType parse() {
        SqlType type = type();
        if (!tokens.atEnd()) {
            throw tokens.unexpected("the end");
        }
        return type;
    }

    /** Whether the parsed string had a DECIMAL without a scale. */
    boolean leavesOutScale() {
        return leavesOutScale;
    }

    private SqlType type() {
        SqlType type = withNullability(plainType());
        if (tokens.skip("ARRAY")) {
            return withNullability(SqlType.array(type));
        }
        return tokens.skip("MULTISET")
                ? withNullability(SqlType.container(Root.MULTISET, List.of(), List.of(type)))
                : type;
    }

    private SqlType withNullability(SqlType type) {
        if (tokens.skip("NOT", "NULL")) {
            return type.withNullable(false);
        }
        tokens.skip("NULL");
        return type;
    }

    private SqlType plainType() {
        if (tokens.at(Kind.NAME)) {
            String known = SQL_NAMES.get(tokens.peek().toUpperCase(Locale.ROOT));
            throw new SyntaxException(
                    tokens.peek() + " is not a SQL type of this Flink version",
                    known == null
                            ? "Use a SQL type such as STRING, BIGINT, DECIMAL(p, s) or ROW<...>."
                            : "Write " + known + ".");
        }
        String keyword = tokens.take(Kind.SYNTAX, "a type");
        switch (keyword) {
            case "STRING":
                return SqlType.of(Root.CHAR, keyword);
            case "BYTES":
                return SqlType.of(Root.BINARY, keyword);
            case "CHAR":
            case "VARCHAR":
                return withLength(Root.CHAR, keyword, "STRING");
            case "BINARY":
            case "VARBINARY":
                return withLength(Root.BINARY, keyword, "BYTES");
            case "DECIMAL":
            case "DEC":
            case "NUMERIC":
                return decimal();
            case "INTEGER":
                return SqlType.of(Root.INT, "INT");
            case "DOUBLE":
                tokens.skip("PRECISION");
                return SqlType.of(Root.DOUBLE, keyword);
            case "BOOLEAN":
            case "TINYINT":
            case "SMALLINT":
            case "INT":
            case "BIGINT":
            case "FLOAT":
            case "DATE":
            case "DESCRIPTOR":
            case "VARIANT":
            case "BITMAP":
                return SqlType.of(Root.valueOf(keyword), keyword);
            case "TIME":
                SqlType time = SqlType.of(Root.TIME, "TIME(" + fraction(0) + ")");
                tokens.skip("WITHOUT", "TIME", "ZONE");
                return time;
            case "TIMESTAMP":
                return timestamp(fraction(6));
            case "TIMESTAMP_LTZ":
                return SqlType.of(Root.TIMESTAMP_LTZ, "TIMESTAMP_LTZ(" + fraction(6) + ")");
            case "INTERVAL":
                return interval();
            case "ARRAY":
                return SqlType.array(arguments(1).get(0));
            case "MULTISET":
                return SqlType.container(Root.MULTISET, List.of(), arguments(1));
            case "MAP":
                return SqlType.container(Root.MAP, List.of(), arguments(2));
            case "ROW":
                if (tokens.skip("(")) {
                    return fields(")");
                }
                tokens.expect("<");
                return fields(">");
            default:
                return opaque(keyword);
        }
    }

    /** Types whose meaning depends on classes that Flink loads. Only their syntax is checked. */
    private SqlType opaque(String keyword) {
        if (keyword.equals("STRUCTURED")) {
            tokens.expect("<");
            tokens.take(Kind.TEXT, "a class name in quotes");
            if (tokens.skip(",")) {
                fields(">");
            } else {
                tokens.expect(">");
            }
        } else if (keyword.equals("RAW") || keyword.equals("LEGACY")) {
            if (!tokens.skip("(")) {
                throw new SyntaxException(
                        keyword
                                + " without parameters is understood only as the whole string \"RAW\"",
                        "Write @DataTypeHint(\"RAW\") on the whole value.");
            }
            tokens.take(Kind.TEXT, "a class name in quotes");
            tokens.expect(",");
            tokens.take(Kind.TEXT, "a serializer snapshot in quotes");
            tokens.expect(")");
        } else if (!keyword.equals("NULL")) {
            throw new SyntaxException(
                    "'" + keyword + "' does not start a type",
                    "Use a SQL type such as STRING, BIGINT, DECIMAL(p, s) or ROW<...>.");
        }
        return SqlType.unknown(null);
    }

    private SqlType withLength(Root root, String keyword, String unbounded) {
        int length = parameter("the length", 1, 1, Integer.MAX_VALUE);
        return SqlType.of(
                root,
                length == Integer.MAX_VALUE && keyword.startsWith("VAR")
                        ? unbounded
                        : keyword + "(" + length + ")");
    }

    private SqlType decimal() {
        if (!tokens.skip("(")) {
            leavesOutScale = true;
            return SqlType.decimal(10, 0);
        }
        int precision = number("the precision", 1, 38);
        boolean hasScale = tokens.skip(",");
        leavesOutScale |= !hasScale;
        int scale = hasScale ? number("the scale", 0, precision) : 0;
        tokens.expect(")");
        return SqlType.decimal(precision, scale);
    }

    private SqlType timestamp(int precision) {
        if (tokens.skip("WITH", "LOCAL", "TIME", "ZONE")) {
            return SqlType.of(Root.TIMESTAMP_LTZ, "TIMESTAMP_LTZ(" + precision + ")");
        }
        if (tokens.skip("WITH", "TIME", "ZONE")) {
            return SqlType.of(Root.TIMESTAMP_TZ, "TIMESTAMP(" + precision + ") WITH TIME ZONE");
        }
        tokens.skip("WITHOUT", "TIME", "ZONE");
        return SqlType.of(Root.TIMESTAMP, "TIMESTAMP(" + precision + ")");
    }

    private SqlType interval() {
        if (tokens.skip("MONTH")) {
            return SqlType.of(Root.YEAR_MONTH, "INTERVAL MONTH");
        }
        if (tokens.skip("YEAR")) {
            int digits = parameter("the year precision", 2, 1, 4);
            return SqlType.of(
                    Root.YEAR_MONTH,
                    "INTERVAL YEAR("
                            + digits
                            + ")"
                            + (tokens.skip("TO", "MONTH") ? " TO MONTH" : ""));
        }
        List<String> units = List.of("DAY", "HOUR", "MINUTE", "SECOND");
        for (int from = 0; from < units.size(); from++) {
            if (tokens.skip(units.get(from))) {
                String text = "INTERVAL " + withPrecision(units.get(from));
                for (String to : units.subList(from + 1, units.size())) {
                    if (tokens.skip("TO", to)) {
                        return SqlType.of(Root.DAY_TIME, text + " TO " + withPrecision(to));
                    }
                }
                return SqlType.of(Root.DAY_TIME, text);
            }
        }
        throw tokens.unexpected("a unit from YEAR to SECOND");
    }

    private String withPrecision(String unit) {
        if (unit.equals("DAY")) {
            return "DAY(" + parameter("the day precision", 2, 1, 6) + ")";
        }
        return unit.equals("SECOND") ? "SECOND(" + fraction(6) + ")" : unit;
    }

    private List<SqlType> arguments(int count) {
        List<SqlType> arguments = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            tokens.expect(i == 0 ? "<" : ",");
            arguments.add(type());
        }
        tokens.expect(">");
        return arguments;
    }

    private SqlType fields(String close) {
        Set<String> names = new LinkedHashSet<>();
        List<SqlType> types = new ArrayList<>();
        while (!tokens.skip(close)) {
            if (!names.isEmpty() && !tokens.skip(",")) {
                throw tokens.unexpected("',' or '" + close + "'");
            }
            if (tokens.at(Kind.SYNTAX) && Character.isLetter(tokens.peek().charAt(0))) {
                String word = tokens.peek().toLowerCase(Locale.ROOT);
                throw new SyntaxException(
                        "the keyword " + tokens.peek() + " stands where a field name belongs",
                        "Write each field as a name and a type, and quote a name that is a keyword: `"
                                + word
                                + "`.");
            }
            String name = tokens.take(Kind.NAME, "a field name");
            if (name.isBlank() || !names.add(name)) {
                throw new SyntaxException(
                        "the field name '" + name + "' is blank or used twice",
                        "Give each field a name of its own.");
            }
            types.add(type());
            if (tokens.at(Kind.TEXT)) {
                tokens.take(Kind.TEXT, "a description");
            }
        }
        return SqlType.container(Root.ROW, List.copyOf(names), types);
    }

    private int fraction(int absent) {
        return parameter("the precision of seconds", absent, 0, 9);
    }

    private int parameter(String what, int absent, int min, int max) {
        if (!tokens.skip("(")) {
            return absent;
        }
        int value = number(what, min, max);
        tokens.expect(")");
        return value;
    }

    private int number(String what, int min, int max) {
        String digits = tokens.take(Kind.NUMBER, "a number");
        double value = Double.parseDouble(digits);
        if (value < min || value > max) {
            throw new SyntaxException(
                    what + " is " + digits, "Use a value from " + min + " to " + max + ".");
        }
        return (int) value;
    }
}
