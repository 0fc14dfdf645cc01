package dev.udfkit.testkit.internal.value;

/** Stands in a report where a value would, and prints without quotes. */
public final class Words {
    private final String text;

    public Words(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
