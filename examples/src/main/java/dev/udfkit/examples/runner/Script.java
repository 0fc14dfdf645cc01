package dev.udfkit.examples.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the files in {@code examples/sql}. */
public final class Script {
    private static final Pattern LITERAL = Pattern.compile("'[^'\\n]*'");

    private final String text;
    private final Map<String, String> replacements;

    private Script(String text, Map<String, String> replacements) {
        this.text = text;
        this.replacements = replacements;
    }

    /** Reads the script of an example. */
    public static Script of(String example) throws IOException {
        String file = "/sql/" + example + ".sql";
        try (InputStream in = requireNonNull(Script.class.getResourceAsStream(file), file)) {
            return new Script(new String(in.readAllBytes(), UTF_8), Map.of());
        }
    }

    /** Returns this script with another value for a string literal, such as a path or a broker. */
    public Script replacing(String literal, String value) {
        if (!text.contains(quote(literal))) {
            throw new IllegalArgumentException("The script has no literal " + quote(literal) + ".");
        }
        Map<String, String> more = new HashMap<>(replacements);
        more.put(quote(literal), quote(value));
        return new Script(text, more);
    }

    List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        int start = 0;
        for (SqlStatement statement : SqlStatement.split("the example", text)) {
            int lineBreak = text.indexOf('\n', statement.end());
            int end = lineBreak < 0 ? text.length() : lineBreak + 1;
            statements.add(
                    new Statement(
                            text.substring(start, end).stripTrailing(),
                            LITERAL.matcher(statement.text()).replaceAll(this::replacement)));
            start = end;
        }
        return statements;
    }

    private String replacement(MatchResult literal) {
        return Matcher.quoteReplacement(
                replacements.getOrDefault(literal.group(), literal.group()));
    }

    private static String quote(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    static final class Statement {
        /** As in the file, with the comments and empty lines above it. */
        final String written;

        final String sql;

        Statement(String written, String sql) {
            this.written = written;
            this.sql = sql;
        }
    }
}
