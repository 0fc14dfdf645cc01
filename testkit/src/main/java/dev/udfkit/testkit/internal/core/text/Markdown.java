package dev.udfkit.testkit.internal.core.text;

import java.util.List;
import java.util.regex.Pattern;

/** Puts users' text into Markdown so that it stays text. */
public final class Markdown {
    /**
     * Markup anywhere; an underscore unless inside a word; a list or a rule at the start; a link or
     * a mention.
     */
    private static final Pattern MARKUP =
            Pattern.compile(
                    "[\\\\`*\\[\\]<>|&~#$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[-+=]|(?<=^\\d{1,9})[.)]"
                            + "|:(?=//)|(?<=www)\\.|@");

    private Markdown() {}

    public static String text(String text) {
        return MARKUP.matcher(text.strip()).replaceAll("\\\\$0").replaceAll("\\R", "<br>");
    }

    public static String codeBlock(List<String> lines) {
        String code = String.join("\n", lines);
        String fence = "```";
        while (code.contains(fence)) {
            fence += "`";
        }
        return fence + "text\n" + code + "\n" + fence;
    }
}
