package com.example;

import dev.udfkit.sdk.SqlFunction;

public class Texts {
    /** The text without white space at its ends. */
    @SqlFunction
    public static String stripBlanks(String text) {
        return text.strip();
    }
}
