package dev.udfkit.testkit.internal.core.function;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.ValidationException;

/** Reports that Flink does not accept a function, with Flink's reasons from general to specific. */
public final class Rejection {
    private Rejection() {}

    public static AssertionError of(String function, Throwable reason) {
        return of(function, "its declaration is not valid", reason);
    }

    static AssertionError of(String function, String summary, Throwable reason) {
        StringBuilder message =
                new StringBuilder("Flink rejects " + function + ": " + summary + ".\n");
        for (Throwable cause : ExceptionUtils.getThrowableList(reason)) {
            String text =
                    cause instanceof ValidationException ? cause.getMessage() : cause.toString();
            message.append("\n  ").append(String.valueOf(text).replace("\n", "\n  "));
        }
        return new AssertionError(message.toString(), reason);
    }
}
