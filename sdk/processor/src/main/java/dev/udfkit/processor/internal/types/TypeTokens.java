package dev.udfkit.processor.internal.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The tokens of a type string, with a cursor. */
final class TypeTokens {
    /** What a token is. Symbols and keywords are both told apart by their text. */
    enum Kind {
        SYNTAX,
        NAME,
        NUMBER,
        TEXT
    }

    private static final String SYMBOLS = "<>(),.";

    private final List<Kind> kinds = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private int next;

    TypeTokens(String source, Set<String> keywords) {
        int position = 0;
        while (position < source.length()) {
            char first = source.charAt(position);
            int end = position + 1;
            if (SYMBOLS.indexOf(first) >= 0) {
                add(Kind.SYNTAX, String.valueOf(first));
            } else if (first == '\'' || first == '`') {
                end = addQuoted(source, end, first);
            } else if (isDigit(first)) {
                while (end < source.length() && isDigit(source.charAt(end))) {
                    end++;
                }
                add(Kind.NUMBER, source.substring(position, end));
            } else if (!Character.isWhitespace(first)) {
                while (end < source.length()
                        && SYMBOLS.indexOf(source.charAt(end)) < 0
                        && !Character.isWhitespace(source.charAt(end))) {
                    end++;
                }
                String word = source.substring(position, end);
                String upper = word.toUpperCase(Locale.ROOT);
                add(
                        keywords.contains(upper) ? Kind.SYNTAX : Kind.NAME,
                        keywords.contains(upper) ? upper : word);
            }
            position = end;
        }
    }

    /** A doubled quote stands for itself, and the end of the string closes an open quote. */
    private int addQuoted(String source, int start, char quote) {
        StringBuilder content = new StringBuilder();
        int position = start;
        while (position < source.length()) {
            char current = source.charAt(position++);
            if (current == quote) {
                if (position == source.length() || source.charAt(position) != quote) {
                    break;
                }
                position++;
            }
            content.append(current);
        }
        add(quote == '`' ? Kind.NAME : Kind.TEXT, content.toString());
        return position;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private void add(Kind kind, String text) {
        kinds.add(kind);
        texts.add(text);
    }

    boolean atEnd() {
        return next == kinds.size();
    }

    boolean at(Kind kind) {
        return !atEnd() && kinds.get(next) == kind;
    }

    String peek() {
        return texts.get(next);
    }

    /** Takes these keywords or symbols if they all come next, and otherwise nothing. */
    boolean skip(String... syntax) {
        for (int i = 0; i < syntax.length; i++) {
            if (next + i >= kinds.size()
                    || kinds.get(next + i) != Kind.SYNTAX
                    || !texts.get(next + i).equals(syntax[i])) {
                return false;
            }
        }
        next += syntax.length;
        return true;
    }

    void expect(String syntax) {
        if (!skip(syntax)) {
            throw unexpected("'" + syntax + "'");
        }
    }

    String take(Kind kind, String description) {
        if (!at(kind)) {
            throw unexpected(description);
        }
        return texts.get(next++);
    }

    TypeParser.SyntaxException unexpected(String expected) {
        return new TypeParser.SyntaxException(
                "expected " + expected + " but found " + (atEnd() ? "the end" : "'" + peek() + "'"),
                "Write the type as in SQL, for example \"ROW<word STRING, counts ARRAY<BIGINT>>\".");
    }
}
