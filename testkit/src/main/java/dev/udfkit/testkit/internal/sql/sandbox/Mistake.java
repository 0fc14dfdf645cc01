package dev.udfkit.testkit.internal.sql.sandbox;

import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.ValueText;
import org.jspecify.annotations.Nullable;

/** The test is wrong or incomplete, so it says nothing about its SQL. */
public final class Mistake extends Inconclusive {
    public Mistake(String section, String message) {
        this(section, message, null);
    }

    public Mistake(String section, String message, @Nullable Throwable cause) {
        super(message + "\n\n" + Manual.see(section), cause);
    }

    /** A placeholder matters for the reason given, and the test has no value for it. */
    public static Mistake noValue(String variable, String reason, @Nullable Throwable cause) {
        return new Mistake(
                "queries.md#placeholders",
                String.format(
                        "%s, and ${%s} has no value. Before the query, write:\n\n    sql.withVariable(%s, \"...\");",
                        reason, variable, ValueText.of(variable)),
                cause);
    }
}
