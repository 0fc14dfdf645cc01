package dev.udfkit.examples.strings;

import dev.udfkit.sdk.UnaryTable;

/** A row for each field of a text separated by {@code |}, empty fields included. */
public class Split extends UnaryTable<String, String> {
    @Override
    protected void apply(String text) {
        for (String field : fields(text)) {
            collect(field);
        }
    }

    static String[] fields(String text) {
        // Without the -1, split drops empty fields at the end.
        return text.split("\\|", -1);
    }
}
