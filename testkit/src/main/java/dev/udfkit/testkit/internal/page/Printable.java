package dev.udfkit.testkit.internal.page;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Makes any text fit for a terminal, for XML and for UTF-8. */
public final class Printable {
    /** Controls, half characters, non-characters, and marks that reverse the text around them. */
    private static final Pattern UNFIT =
            Pattern.compile(
                    "[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

    private static final int LONGEST = 20_000;

    private Printable() {}

    /** Writes what is unfit as Java would. */
    public static String of(String text) {
        return UNFIT.matcher(StringUtils.abbreviate(text, LONGEST).replace("\r\n", "\n"))
                .replaceAll(found -> String.format("\\\\u%04X", (int) found.group().charAt(0)));
    }
}
