package com.example;

import dev.udfkit.sdk.SqlFunction;
import dev.udfkit.sdk.UnaryScalar;

@SqlFunction(name = "strip_blanks", description = "The text without white space at its ends.")
public class Trim extends UnaryScalar<String, String> {
    @Override
    protected String apply(String text) {
        return text.strip();
    }
}
