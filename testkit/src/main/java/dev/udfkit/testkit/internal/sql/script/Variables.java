package dev.udfkit.testkit.internal.sql.script;

import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The placeholders of a templated script, written {@code ${NAME}}. */
public final class Variables {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^{}\\r\\n]++)}");

    /** Group 1 is set for a placeholder that stands outside comments and quotes. */
    private static final Pattern PIECE =
            Pattern.compile(
                    String.join(
                            "|", SqlStatement.COMMENT, SqlStatement.QUOTED, PLACEHOLDER.pattern()),
                    Pattern.DOTALL);

    private Variables() {}

    /** Within quotes a value stays text. Elsewhere it is SQL. A name without a value stays. */
    public static String fillIn(String script, Map<String, String> values) {
        return PIECE.matcher(script)
                .replaceAll(piece -> Matcher.quoteReplacement(fillIn(piece, values)));
    }

    /** The name in the first placeholder of any text. */
    public static Optional<String> firstIn(String text) {
        return PLACEHOLDER.matcher(text).results().map(found -> found.group(1)).findFirst();
    }

    /** The name in the first placeholder that stands where Flink expects SQL. */
    public static Optional<String> firstOutsideQuotes(String script) {
        return PIECE.matcher(script)
                .results()
                .flatMap(piece -> Optional.ofNullable(piece.group(1)).stream())
                .findFirst();
    }

    private static String fillIn(MatchResult piece, Map<String, String> values) {
        String text = piece.group();
        String quote = text.substring(0, 1);
        if (piece.group(1) != null) {
            return values.getOrDefault(piece.group(1), text);
        } else if (!"'`\"".contains(quote)) {
            return text;
        }
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(
                        found ->
                                Matcher.quoteReplacement(
                                        values.getOrDefault(found.group(1), found.group())
                                                .replace(quote, quote + quote)));
    }
}
