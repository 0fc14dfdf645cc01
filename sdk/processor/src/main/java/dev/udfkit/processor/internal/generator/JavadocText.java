package dev.udfkit.processor.internal.generator;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the main description of a doc comment into plain text. */
final class JavadocText {
    private static final Pattern BLOCK_TAG = Pattern.compile("(?m)^\\s*@\\w");
    private static final Pattern MARKUP =
            Pattern.compile(
                    "\\{@(?<tag>\\w+)\\s*"
                            + "|</?(?<element>(?i:p|br|li|[uod]l|d[dt]|pre|h[1-6]|a|b|i|u|em|strong|code|tt|su[bp]))(?:\\s[^<>]*)?/?>"
                            + "|&(?<entity>[a-z]+|#\\d{1,5});");
    private static final Pattern BLOCK_ELEMENT = Pattern.compile("(?i)p|br|li|.l|d.|pre|h.");
    private static final Map<String, String> ENTITIES =
            Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"", "apos", "'", "nbsp", " ");

    private JavadocText() {}

    static String of(String comment) {
        StringBuilder text = new StringBuilder();
        Matcher markup = MARKUP.matcher(comment);
        int position = 0;
        while (true) {
            boolean found = markup.find(position);
            int end = found ? markup.start() : comment.length();
            Matcher tag =
                    BLOCK_TAG.matcher(comment).region(position, end).useAnchoringBounds(false);
            boolean tagsFollow = tag.find();
            text.append(comment, position, tagsFollow ? tag.start() : end);
            if (tagsFollow || !found) {
                return String.join(" ", text.toString().strip().split("\\s+", -1));
            }
            position = markup.end();
            if (markup.group("tag") != null) {
                int close = closingBrace(comment, position);
                text.append(inlineTag(markup.group("tag"), comment.substring(position, close)));
                position = Math.min(close + 1, comment.length());
            } else if (markup.group("element") != null) {
                text.append(BLOCK_ELEMENT.matcher(markup.group("element")).matches() ? " " : "");
            } else {
                String entity = markup.group("entity");
                text.append(
                        entity.startsWith("#")
                                ? Character.toString(Integer.parseInt(entity.substring(1)))
                                : ENTITIES.getOrDefault(entity, markup.group()));
            }
        }
    }

    private static int closingBrace(String comment, int from) {
        int depth = 1;
        for (int i = from; i < comment.length(); i++) {
            depth += comment.charAt(i) == '{' ? 1 : comment.charAt(i) == '}' ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return comment.length();
    }

    private static String inlineTag(String name, String content) {
        switch (name) {
            case "link":
            case "linkplain":
            case "value":
                String label = content.replaceFirst("^[^\\s(]*(\\([^)]*\\))?\\s*", "");
                return label.isEmpty()
                        ? content.replaceFirst("^#", "").replace('#', '.')
                        : of(label);
            case "return":
                return "Returns " + of(content) + ".";
            default:
                return content;
        }
    }
}
