package dev.udfkit.examples.strings;

import dev.udfkit.sdk.UnaryScalar;

/** The number of characters, as CHAR_LENGTH counts them. */
public class StringLength extends UnaryScalar<String, Integer> {
    @Override
    protected Integer apply(String text) {
        // String.length() would count an emoji twice.
        return text.codePointCount(0, text.length());
    }
}
