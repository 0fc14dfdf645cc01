package dev.udfkit.testkit.internal.core.value;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares plain values exactly, except for the digits of numbers that are known to vary. */
public final class Closeness {
    /** Allows only for the last digits of a number. */
    public static final Closeness TIGHT = new Closeness(0);

    private static final double DOUBLE_DIGITS = 1e-10;
    private static final double FLOAT_DIGITS = 1e-6;

    /** Zero has no last digits, so this stands in for them where rounding may leave a rest. */
    public static final Closeness TIGHT_OR_NEAR_ZERO = new Closeness(0, true, 0);

    private final double tolerance;
    private final boolean nearZero;
    private final double share;

    /** Also allows an absolute difference of up to {@code tolerance}. */
    public Closeness(double tolerance) {
        this(tolerance, false, 0);
    }

    private Closeness(double tolerance, boolean nearZero, double share) {
        this.share = share;
        this.tolerance = tolerance;
        this.nearZero = nearZero;
    }

    /** Also lets any number be off by this share of the expected one, rounded up if it is whole. */
    public Closeness orOffBy(double relativeError) {
        return new Closeness(tolerance, nearZero, relativeError);
    }

    public boolean matches(@Nullable Object expected, @Nullable Object actual) {
        if (Objects.equals(expected, actual)) {
            return true;
        } else if (expected == null || actual == null) {
            return false;
        } else if (share > 0
                && expected instanceof Number
                && actual instanceof Number
                && isWithinShare((Number) expected, (Number) actual)) {
            return true;
        } else if (PlainValues.isFloatingPoint(expected) && PlainValues.isFloatingPoint(actual)) {
            return numbersMatch((Number) expected, (Number) actual);
        } else if (expected instanceof Struct && actual instanceof Struct) {
            return matches(((Struct) expected).fields(), ((Struct) actual).fields());
        } else if (expected instanceof List && actual instanceof List) {
            return inOrder((List<?>) expected, (List<?>) actual, this::matches);
        } else if (expected instanceof Map && actual instanceof Map) {
            return bagsMatch(
                    entries((Map<?, ?>) expected), entries((Map<?, ?>) actual), this::matches);
        } else if (expected instanceof Bag && actual instanceof Bag) {
            return bagsMatch((Bag) expected, (Bag) actual, this::matches);
        }
        return false;
    }

    public static boolean inOrder(
            List<?> expected,
            List<?> actual,
            BiPredicate<@Nullable Object, @Nullable Object> same) {
        if (expected.size() != actual.size()) {
            return false;
        }
        for (int i = 0; i < expected.size(); i++) {
            if (!same.test(expected.get(i), actual.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Pairs off equal rows first, so that only the rest is searched for near matches. */
    public static boolean bagsMatch(
            Bag expected, Bag actual, BiPredicate<@Nullable Object, @Nullable Object> same) {
        Bag difference = expected.copy();
        actual.rows().forEach(difference::retract);
        actual.strayRetractions().forEach(difference::add);
        List<@Nullable Object> surplus = difference.strayRetractions();
        for (Object missing : difference.rows()) {
            OptionalInt partner =
                    IntStream.range(0, surplus.size())
                            .filter(i -> same.test(missing, surplus.get(i)))
                            .findFirst();
            if (partner.isEmpty()) {
                return false;
            }
            surplus.remove(partner.getAsInt());
        }
        return surplus.isEmpty();
    }

    private boolean isWithinShare(Number expected, Number actual) {
        double allowed = share * Math.abs(expected.doubleValue());
        boolean whole = !PlainValues.isFloatingPoint(expected) && !(expected instanceof BigDecimal);
        return Double.isFinite(allowed)
                && Math.abs(expected.doubleValue() - actual.doubleValue())
                        <= (whole ? Math.ceil(allowed) : allowed);
    }

    private boolean numbersMatch(Number expected, Number actual) {
        double a = expected.doubleValue();
        double b = actual.doubleValue();
        if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return false;
        }
        double digits = expected instanceof Float ? FLOAT_DIGITS : DOUBLE_DIGITS;
        double size = nearZero && a == 0 ? 1 : Math.max(Math.abs(a), Math.abs(b));
        return Math.abs(a - b) <= tolerance + digits * size;
    }

    private static Bag entries(Map<?, ?> map) {
        Bag entries = new Bag();
        map.forEach((key, value) -> entries.add(new Struct(Arrays.asList(key, value))));
        return entries;
    }
}
