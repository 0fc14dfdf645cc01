package com.acme;

public final class Text {
    public static Integer first(String text) {
        return text == null || text.isEmpty() ? null : text.codePointAt(0);
    }
}
