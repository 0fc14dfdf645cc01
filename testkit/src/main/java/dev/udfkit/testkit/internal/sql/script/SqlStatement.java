package dev.udfkit.testkit.internal.sql.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One statement of a script. Only Flink's parser says what it means. */
public final class SqlStatement {
    /** A hint is no comment. Nor are the slashes of an address in a SET without quotes. */
    static final String COMMENT = "(?:--|(?<![^\\s;,])//)[^\\r\\n]*+|/\\*(?!\\+).*?\\*/";

    static final String QUOTED = "'[^']*+'|`[^`]*+`|\"[^\"]*+\"";

    private static final Pattern TOKEN =
            Pattern.compile(
                    "(?<comment>"
                            + COMMENT
                            + ")|"
                            + QUOTED
                            + "|(?<unclosed>/\\*(?!\\+)|['`\"])"
                            + "|(?<word>[\\p{L}\\p{N}_$]++)|\\S",
                    Pattern.DOTALL);

    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n?|\\n");
    private static final List<String> OPENS_SET = List.of("STATEMENT", "SET", "BEGIN");

    private final String source;
    private final List<Token> tokens;
    private final String text;

    private SqlStatement(String source, List<Token> tokens, CharSequence script) {
        this.source = source;
        this.tokens = List.copyOf(tokens);
        int start = tokens.get(0).start;
        this.text = script.subSequence(start, tokens.get(tokens.size() - 1).end).toString();
    }

    /**
     * Cuts at semicolons, except within quotes, comments and {@code STATEMENT SET BEGIN ... END}.
     * Messages call the script by the name of its {@code source}.
     */
    public static List<SqlStatement> split(String source, String script) {
        StringBuilder uncommented = new StringBuilder(script);
        List<SqlStatement> statements = new ArrayList<>();
        List<Token> current = new ArrayList<>();
        boolean inSet = false;
        for (Token token : tokenize(source, script, uncommented)) {
            if (token.isSemicolon && !inSet) {
                if (!current.isEmpty()) {
                    statements.add(new SqlStatement(source, current, uncommented));
                }
                current.clear();
                continue;
            }
            if (inSet && token.word.equals("END") && current.get(current.size() - 1).isSemicolon) {
                inSet = false;
            }
            current.add(token);
            inSet |= endsWith(current, current.size(), OPENS_SET);
        }
        if (!current.isEmpty()) {
            statements.add(new SqlStatement(source, current, uncommented));
        }
        return statements;
    }

    /** From the first token to the last, with spaces in place of comments. */
    public String text() {
        return text;
    }

    /** The text, indented so that the lines and columns in a parser's message are the script's. */
    public String textInPlace() {
        Token first = tokens.get(0);
        return "\n".repeat(first.line - 1) + " ".repeat(first.column) + text;
    }

    /** The offset in the script just after the last token. */
    public int end() {
        return tokens.get(tokens.size() - 1).end;
    }

    /** As in "orders.sql, line 7". */
    public String place() {
        return source + ", line " + tokens.get(0).line;
    }

    /** The first word, in upper case. */
    public String keyword() {
        return tokens.get(0).word;
    }

    /** Whether these upper-case words follow each other somewhere outside quotes. */
    public boolean says(String... words) {
        return indexAfter(List.of(words)).isPresent();
    }

    /** The statements inside a statement set. Of any other statement, itself. */
    public List<SqlStatement> parts() {
        OptionalInt first = indexAfter(OPENS_SET);
        if (first.isEmpty()) {
            return List.of(this);
        }
        String inScript = " ".repeat(tokens.get(0).start) + text;
        List<SqlStatement> parts = new ArrayList<>();
        int start = first.getAsInt();
        for (int i = start; i < tokens.size(); i++) {
            if (tokens.get(i).isSemicolon) {
                if (i > start) {
                    parts.add(new SqlStatement(source, tokens.subList(start, i), inScript));
                }
                start = i + 1;
            }
        }
        return parts;
    }

    private OptionalInt indexAfter(List<String> words) {
        return IntStream.rangeClosed(1, tokens.size())
                .filter(end -> endsWith(tokens, end, words))
                .findFirst();
    }

    private static boolean endsWith(List<Token> tokens, int end, List<String> words) {
        int start = end - words.size();
        for (int i = 0; start >= 0 && i < words.size(); i++) {
            if (!tokens.get(start + i).word.equals(words.get(i))) {
                return false;
            }
        }
        return start >= 0;
    }

    /** Also blanks the comments in {@code uncommented}, where Flink's SET would trip over them. */
    private static List<Token> tokenize(String source, String script, StringBuilder uncommented) {
        int[] lineStarts =
                IntStream.concat(
                                IntStream.of(0),
                                LINE_BREAK.matcher(script).results().mapToInt(MatchResult::end))
                        .toArray();
        List<Token> tokens = new ArrayList<>();
        int line = 1;
        Matcher next = TOKEN.matcher(script);
        while (next.find()) {
            while (line < lineStarts.length && lineStarts[line] <= next.start()) {
                line++;
            }
            if (next.group("unclosed") != null) {
                throw new IllegalArgumentException(
                        "The "
                                + next.group()
                                + " in "
                                + source
                                + ", line "
                                + line
                                + " is never closed.");
            } else if (next.group("comment") != null) {
                uncommented.replace(next.start(), next.end(), blank(next.group()));
            } else {
                tokens.add(new Token(next, line, next.start() - lineStarts[line - 1]));
            }
        }
        return tokens;
    }

    private static String blank(String comment) {
        char[] blanks = comment.toCharArray();
        for (int i = 0; i < blanks.length; i++) {
            blanks[i] = blanks[i] == '\r' || blanks[i] == '\n' ? blanks[i] : ' ';
        }
        return new String(blanks);
    }

    private static final class Token {
        final int start;
        final int end;
        final int line;
        final int column;
        final boolean isSemicolon;

        /** Empty for anything but a keyword or a name without quotes. */
        final String word;

        Token(Matcher found, int line, int column) {
            this.start = found.start();
            this.end = found.end();
            this.line = line;
            this.column = column;
            this.isSemicolon = found.group().equals(";");
            this.word = found.group("word") == null ? "" : found.group().toUpperCase(Locale.ROOT);
        }
    }
}
