package dev.udfkit.sdk;

import org.jspecify.annotations.Nullable;

/** SQL's rule for NULL arguments, in one place so that adding and removing a row always agree. */
final class Nulls {
    private Nulls() {}

    static boolean skips(Object function, @Nullable Object argument) {
        return argument == null && !(function instanceof ReceivesNulls);
    }

    static boolean skips(Object function, @Nullable Object first, @Nullable Object second) {
        return skips(function, first) || skips(function, second);
    }
}
