package dev.udfkit.testkit.internal.code.probe;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * What probed code calls. Each {@link ProbedLoader} defines this class anew, so checks that run at
 * the same time do not share the field.
 */
public final class ProbeHooks {
    public static @Nullable Probes probes;

    private ProbeHooks() {}

    public static void passed(int site) {
        requireNonNull(probes).passed(site);
    }

    public static void wholeNumbers(long left, long right, int site) {
        requireNonNull(probes).wholeNumbers(left, right, site);
    }

    public static void fractions(double left, double right, int site) {
        requireNonNull(probes).fractions(left, right, site);
    }

    public static void references(@Nullable Object left, @Nullable Object right, int site) {
        requireNonNull(probes).references(left, right, site);
    }

    public static void calling(
            @Nullable Object first, @Nullable Object second, @Nullable Object third, int site) {
        requireNonNull(probes).calling(first, second, third, site);
    }

    public static void returned(@Nullable Object result, int site) {
        requireNonNull(probes).returned(result, site);
    }
}
