package dev.udfkit.testkit.internal.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL text cut into options, statements that set things up, and the one query at its end. */
public final class SqlScript {
    /** Everything in which a semicolon is no separator, and the semicolon. */
    private static final Pattern TOKEN =
            Pattern.compile(
                    "'[^']*+'|`[^`]*+`|\"[^\"]*+\"|--[^\\r\\n]*+|/\\*.*?\\*/|/\\*|['`\";]|[^\\s'`\";/-]++|[/-]",
                    Pattern.DOTALL);

    private static final Pattern LINE_BREAK = Pattern.compile("\\R");
    private static final Pattern CREATE_FUNCTION =
            Pattern.compile("(?i)CREATE\\s+(?:TEMPORARY\\s+)?(?:SYSTEM\\s+)?FUNCTION\\b");
    private static final Pattern SET =
            Pattern.compile("(?is)SET\\s+'?([^'=\\s]+)'?\\s*=\\s*(?:'(.*)'|(.*))");
    private static final String NAME = "(?:`[^`]*+`|[\\p{L}\\p{N}_$]++)";
    private static final Pattern INSERT =
            Pattern.compile(
                    "(?is)INSERT\\s+(?:INTO|OVERWRITE)\\s+"
                            + NAME
                            + "(?:\\."
                            + NAME
                            + ")*+\\s*(?:\\(\\s*"
                            + NAME
                            + "(?:\\s*,\\s*"
                            + NAME
                            + ")*+\\s*\\))?");
    private static final Pattern QUERY =
            Pattern.compile("(?i)(?:SELECT|WITH|VALUES|TABLE|INSERT|EXECUTE)\\b|\\(");

    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<Statement> setUp = new ArrayList<>();
    private final Statement query;

    /** Messages call the text by the name of its {@code source}. */
    public SqlScript(String source, String text) {
        List<Statement> statements = split(source, text);
        if (statements.isEmpty()
                || !QUERY.matcher(statements.get(statements.size() - 1).text).lookingAt()) {
            throw new IllegalArgumentException(
                    "The last statement of " + source + " must be a SELECT or an INSERT INTO.");
        }
        Statement last = statements.remove(statements.size() - 1);
        Matcher insert = INSERT.matcher(last.text);
        query =
                insert.lookingAt()
                        ? new Statement(last.text.substring(insert.end()), last.place)
                        : last;
        for (Statement statement : statements) {
            Matcher set = SET.matcher(statement.text);
            if (set.matches()) {
                options.put(
                        set.group(1),
                        set.group(2) == null ? set.group(3) : set.group(2).replace("''", "'"));
            } else if (QUERY.matcher(statement.text).lookingAt()) {
                throw new IllegalArgumentException(
                        "Only the last statement may be a query, but there is another in "
                                + statement.place
                                + ". Check one query at a time.");
            } else {
                setUp.add(statement);
            }
        }
    }

    Map<String, String> options() {
        return options;
    }

    List<Statement> setUp() {
        return setUp;
    }

    Statement query() {
        return query;
    }

    /** A statement runs from its first token to its last, without the comments around it. */
    private static List<Statement> split(String source, String text) {
        List<Statement> statements = new ArrayList<>();
        Matcher token = TOKEN.matcher(text + "\n;");
        int start = -1;
        int end = 0;
        int line = 1;
        int counted = 0;
        while (token.find()) {
            String found = token.group();
            if (found.equals("/*") || (found.length() == 1 && "'`\"".contains(found))) {
                throw new IllegalArgumentException(
                        "The "
                                + found
                                + " in "
                                + source
                                + ", line "
                                + (1 + lineBreaks(text, 0, token.start()))
                                + " is never closed.");
            } else if (found.equals(";")) {
                if (start >= 0) {
                    line += lineBreaks(text, counted, start);
                    counted = start;
                    statements.add(
                            new Statement(text.substring(start, end), source + ", line " + line));
                }
                start = -1;
            } else if (!found.startsWith("--")
                    && (!found.startsWith("/*") || found.startsWith("/*+"))) {
                start = start < 0 ? token.start() : start;
                end = token.end();
            }
        }
        return statements;
    }

    private static int lineBreaks(String text, int from, int to) {
        return (int) LINE_BREAK.matcher(text).region(from, to).results().count();
    }

    static final class Statement {
        final String text;

        /** Where it starts. */
        final String place;

        Statement(String text, String place) {
            this.text = text;
            this.place = place;
        }

        boolean createsFunction() {
            return CREATE_FUNCTION.matcher(text).lookingAt();
        }

        /** A test's table hides a permanent one by itself, but would clash with a temporary one. */
        boolean createsTemporaryTable(String name) {
            return Pattern.compile(
                            "(?i:CREATE\\s+TEMPORARY\\s+TABLE)\\s+`?"
                                    + Pattern.quote(name)
                                    + "`?\\s*\\(")
                    .matcher(text)
                    .lookingAt();
        }
    }
}
