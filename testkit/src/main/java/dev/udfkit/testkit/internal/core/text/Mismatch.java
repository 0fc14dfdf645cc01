package dev.udfkit.testkit.internal.core.text;

import dev.udfkit.testkit.internal.core.value.ValueText;
import org.jspecify.annotations.Nullable;

/** A result is not what it should be. */
public final class Mismatch {
    private final @Nullable Object expected;
    private final String why;
    private final @Nullable Object actual;

    /** Takes plain values, and in {@code why} a few words on where the expectation comes from. */
    public Mismatch(@Nullable Object expected, String why, @Nullable Object actual) {
        this.expected = expected;
        this.why = why;
        this.actual = actual;
    }

    public @Nullable Object expected() {
        return expected;
    }

    public @Nullable Object actual() {
        return actual;
    }

    public void addTo(Report report) {
        report.fact("expected", ValueText.of(expected) + (why.isEmpty() ? "" : " (" + why + ")"))
                .fact("but was", ValueText.of(actual))
                .forDiff(ValueText.of(expected), ValueText.of(actual));
    }
}
