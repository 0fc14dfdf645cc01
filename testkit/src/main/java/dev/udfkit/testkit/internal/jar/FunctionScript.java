package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes {@code functions.sql}, and reads it back. */
public final class FunctionScript {
    private static final Map<String, String> KINDS =
            Map.of(
                    "temporary", "CREATE TEMPORARY FUNCTION",
                    "catalog", "CREATE FUNCTION",
                    "system", "CREATE TEMPORARY SYSTEM FUNCTION");

    private static final String LITERAL = "'(?:[^']++|'')*+'";
    private static final Pattern USING_JAR = Pattern.compile("USING JAR " + LITERAL + "$");

    private FunctionScript() {}

    /** The script has no comments, which simple tools would cut at a semicolon or a quote. */
    public static String write(List<NamedFunction> functions, String kind, String jarLocation) {
        String create = KINDS.get(kind);
        if (create == null) {
            throw new IllegalArgumentException(
                    "'"
                            + kind
                            + "' is no kind of function. Set udfkit.functionKind to temporary, catalog or system.");
        }
        if (jarLocation.isBlank()) {
            throw new IllegalArgumentException(
                    "udfkit.jarLocation is empty. Set it to the path or URI where the cluster will find the jar.");
        }
        return functions.stream()
                .map(
                        function ->
                                String.format(
                                        "%s %s AS %s USING JAR %s;\n",
                                        create,
                                        identifier(function.name),
                                        literal(function.className),
                                        literal(jarLocation)))
                .collect(Collectors.joining());
    }

    /** Returns a script's statements, pointed at the jar as it lies here and now. */
    static List<String> read(String script, String jarLocation) {
        String usingJar = Matcher.quoteReplacement("USING JAR " + literal(jarLocation));
        return SqlStatement.split("functions.sql", script).stream()
                .map(SqlStatement::text)
                .map(statement -> USING_JAR.matcher(statement).replaceFirst(usingJar))
                .collect(Collectors.toList());
    }

    static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
