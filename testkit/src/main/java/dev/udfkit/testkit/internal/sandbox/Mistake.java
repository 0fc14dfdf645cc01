package dev.udfkit.testkit.internal.sandbox;

import dev.udfkit.testkit.internal.report.Manual;
import org.jspecify.annotations.Nullable;

/** The test is wrong or incomplete, so it says nothing about its SQL. */
public final class Mistake extends AssertionError {
    public Mistake(String section, String message) {
        this(section, message, null);
    }

    public Mistake(String section, String message, @Nullable Throwable cause) {
        super(message + "\n\n" + Manual.see(section), cause);
    }
}
