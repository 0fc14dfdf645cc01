package ${package};

import dev.udfkit.sdk.SqlFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table function is a method that returns a Stream. NULL gives no row. */
public class Words {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

    /** Gives a row for each word of a text. */
    @SqlFunction(name = "words")
    public static Stream<String> split(String text) {
        return WORD.matcher(text).results().map(MatchResult::group);
    }
}
