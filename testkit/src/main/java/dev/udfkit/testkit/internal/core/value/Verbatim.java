package dev.udfkit.testkit.internal.core.value;

/** Stands in a report where a value would, and prints without quotes. */
public final class Verbatim {
    private final String text;

    public Verbatim(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
