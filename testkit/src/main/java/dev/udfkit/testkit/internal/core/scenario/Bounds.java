package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.PlainValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How large the numbers in one argument may be, those in its parts and in its text too. */
public final class Bounds {
    public static final Bounds NONE = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, true);

    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final long least;
    private final long most;
    private final boolean anyYear;

    private Bounds(long least, long most, boolean anyYear) {
        this.anyYear = anyYear;
        this.least = least;
        this.most = most;
    }

    public Bounds atMost(long limit) {
        return new Bounds(least, Math.min(most, limit), anyYear);
    }

    /** The limit is 1, or negative. */
    public Bounds atLeast(long limit) {
        return new Bounds(Math.max(least, limit), most, anyYear);
    }

    /** Dates and timestamps stay between 1900 and 2100. */
    public Bounds inTheseCenturies() {
        return new Bounds(least, most, false);
    }

    public static boolean isOfAnotherCentury(@Nullable Object leaf) {
        Object local = leaf instanceof Instant ? ((Instant) leaf).atOffset(ZoneOffset.UTC) : leaf;
        return local instanceof Temporal
                && ((Temporal) local).isSupported(ChronoField.YEAR)
                && Math.abs(((Temporal) local).get(ChronoField.YEAR) - 2000) > 100;
    }

    /** Brings a number from outside to some place inside, and not always to the same one. */
    @Nullable Object fold(@Nullable Object value) {
        return PlainValues.mapLeaves(value, this::foldLeaf);
    }

    private Object foldLeaf(Object leaf) {
        if (!anyYear && isOfAnotherCentury(leaf)) {
            return leaf instanceof Instant
                    ? ((Instant) leaf).atOffset(ZoneOffset.UTC).withYear(2000).toInstant()
                    : ((Temporal) leaf).with(ChronoField.YEAR, 2000);
        }
        return leaf instanceof Number
                ? fold((Number) leaf)
                : leaf instanceof String ? fold((String) leaf) : leaf;
    }

    private Object fold(Number number) {
        double size = number.doubleValue();
        if (size >= least && size <= most) {
            return number;
        }
        // The least number of a type has no opposite in it.
        double positive = size < 0 ? -1 - size : size;
        long folded =
                size < 0 && least < 0
                        ? (long) (size % least)
                        : Math.max(least, (long) (positive % most));
        if (number instanceof BigDecimal) {
            return BigDecimal.valueOf(folded).setScale(((BigDecimal) number).scale());
        } else if (number instanceof Double) {
            return (double) folded;
        } else if (number instanceof Float) {
            return (float) folded;
        } else if (number instanceof Integer) {
            return (int) folded;
        } else if (number instanceof Short) {
            return (short) folded;
        }
        return number instanceof Byte ? (Object) (byte) folded : (Object) folded;
    }

    private String fold(String text) {
        if (most == Long.MAX_VALUE) {
            return text;
        }
        BigInteger limit = BigInteger.valueOf(most);
        return DIGITS.matcher(text)
                .replaceAll(
                        digits -> {
                            BigInteger number = new BigInteger(digits.group());
                            String folded =
                                    StringUtils.leftPad(
                                            number.mod(limit).toString(),
                                            digits.group().length(),
                                            '0');
                            return number.compareTo(limit) > 0 ? folded : digits.group();
                        });
    }
}
