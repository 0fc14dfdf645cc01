package ${package};

import dev.udfkit.sdk.SqlFunction;
import dev.udfkit.sdk.UnaryTable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table function. The base class gives no row for NULL. */
@SqlFunction(name = "words", description = "Gives a row for each word of a text.")
public class Words extends UnaryTable<String, String> {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

    @Override
    protected void apply(String text) {
        Matcher word = WORD.matcher(text);
        while (word.find()) {
            collect(word.group());
        }
    }
}
