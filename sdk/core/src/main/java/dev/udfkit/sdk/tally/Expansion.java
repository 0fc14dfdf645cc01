package dev.udfkit.sdk.tally;

/**
 * A number as the sum of three doubles, in which each takes up the rounding errors of the one
 * before. That holds nearly every sum of real data exactly. What it cannot hold, it keeps a bound
 * of, so that a caller can tell and turn to {@link Dyadic}.
 */
final class Expansion {
    static final int BYTES = 3 * Double.BYTES;

    /** Above this, the rounding error of a product or a quotient cannot underflow. */
    private static final double TINY = 0x1p-800;

    /** The relative error that {@link #over} accepts in each of its operands. */
    private static final double OPERAND_ERROR = 0x1p-80;

    /** Covers the errors of both operands, and the 2^-100 or so of the division itself. */
    private static final double QUOTIENT_ERROR = 0x1p-78;

    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private double high;
    private double middle;
    private double low;

    /** How far the number may be from the sum of its parts. NaN if that is unknown. */
    private double lost;

    static Expansion of(long number) {
        Expansion expansion = new Expansion();
        expansion.high = (double) (number & LOW_HALF);
        if (number != (number & LOW_HALF)) {
            expansion.add((double) (number & ~LOW_HALF));
        }
        return expansion;
    }

    /** The sum in a cell. If that is a {@link WideSum}, the number is unknown. */
    static Expansion read(byte[] cells, int cell) {
        Expansion sum = new Expansion();
        int at = Cells.from(cells, cell);
        if (Cells.from(cells, cell + Cells.NEXT) - at == BYTES) {
            sum.high = Cells.getDouble(cells, at);
            sum.middle = Cells.getDouble(cells, at + Double.BYTES);
            sum.low = Cells.getDouble(cells, at + 2 * Double.BYTES);
        } else {
            sum.lost = Double.NaN;
        }
        return sum;
    }

    /** Writes the number to the cell that it came from, if it is still exact. */
    boolean writeIfExact(byte[] cells, int cell) {
        if (lost != 0) {
            return false;
        }
        int at = Cells.from(cells, cell);
        Cells.setDouble(cells, at, high);
        Cells.setDouble(cells, at + Double.BYTES, middle);
        Cells.setDouble(cells, at + 2 * Double.BYTES, low);
        return true;
    }

    /** An overflow, a NaN or an infinity makes the errors NaN, and so the number unknown. */
    void add(double value) {
        double sum = high + value;
        double error = roundingError(high, value, sum);
        high = sum;
        addToMiddle(error);
    }

    void add(Expansion other) {
        add(other.high);
        addToMiddle(other.middle);
        addToLow(other.low);
        lost += other.lost;
    }

    void addProduct(double a, double b) {
        double product = product(a, b);
        add(product);
        addToMiddle(Math.fma(a, b, -product));
    }

    /** Adds each term to the part of its size. Any part would be right, and this saves steps. */
    void addProduct(Expansion a, Expansion b, int sign) {
        addProduct(sign * a.high, b.high);
        addProductToMiddle(sign * a.high, b.middle);
        addProductToMiddle(sign * a.middle, b.high);
        addProductToLow(sign * a.middle, b.middle);
        if (b.low != 0) {
            addProductToLow(sign * a.high, b.low);
            addProductToLow(sign * a.middle, b.low);
        }
        if (a.low != 0) {
            addProductToLow(sign * a.low, b.high);
            addProductToLow(sign * a.low, b.middle);
            addProductToLow(sign * a.low, b.low);
        }
        if (a.lost != 0 || b.lost != 0) {
            // The last term keeps a bound that underflows from passing for exactness.
            lost += a.lost * b.magnitude() + b.lost * a.magnitude() + Double.MIN_NORMAL;
        }
    }

    /** The double nearest to this divided by another, or NaN if that is not certain. */
    double over(Expansion divisor) {
        normalize();
        divisor.normalize();
        if (!isAccurate(divisor.high, divisor.lost)) {
            return Double.NaN;
        }
        double quotient = quotient(high, middle, lost, divisor.high, divisor.middle);
        return Double.isNaN(quotient) && lost + divisor.lost == 0 && divisor.middle == 0
                ? tie(high, middle, divisor.high)
                : quotient;
    }

    /**
     * The same for the sum in a cell, and a divisor that is not zero. A mean asks this twice a row,
     * so a sum of one or two parts is divided where it lies.
     */
    static double over(byte[] cells, int cell, long divisor) {
        int at = Cells.from(cells, cell);
        if (Cells.length(cells, cell) != BYTES
                || Cells.getDouble(cells, at + 2 * Double.BYTES) != 0
                || divisor != (int) divisor) {
            return read(cells, cell).over(of(divisor));
        }
        double high = Cells.getDouble(cells, at);
        double middle = Cells.getDouble(cells, at + Double.BYTES);
        if (middle == 0 && isInRange(high)) {
            return high / (double) divisor;
        }
        double sum = high + middle;
        double rest = roundingError(high, middle, sum);
        double quotient = quotient(sum, rest, 0, (double) divisor, 0);
        return Double.isNaN(quotient) ? tie(sum, rest, (double) divisor) : quotient;
    }

    private void addToMiddle(double value) {
        double sum = middle + value;
        double error = roundingError(middle, value, sum);
        middle = sum;
        addToLow(error);
    }

    private void addToLow(double value) {
        double sum = low + value;
        lost += Math.abs(roundingError(low, value, sum));
        low = sum;
    }

    private void addProductToMiddle(double a, double b) {
        if (a != 0 && b != 0) {
            double product = product(a, b);
            addToMiddle(product);
            addToLow(Math.fma(a, b, -product));
        }
    }

    private void addProductToLow(double a, double b) {
        if (a != 0 && b != 0) {
            double product = product(a, b);
            addToLow(product);
            lost += Math.abs(Math.fma(a, b, -product));
        }
    }

    /** NaN if its rounding error might be too small for a double. */
    private static double product(double a, double b) {
        double product = a * b;
        return Math.abs(product) < TINY && a != 0 && b != 0 ? Double.NaN : product;
    }

    private static double quotient(
            double high, double middle, double lost, double divisor, double divisorRest) {
        // A division takes long. This one does not have to wait for the dividend.
        double inverse = 1 / divisor;
        if (!isAccurate(high, lost)) {
            return high == 0 && lost == 0 ? 0 : Double.NaN;
        }
        double first = high * inverse;
        double second =
                (Math.fma(-first, divisor, high) + (middle - first * divisorRest)) * inverse;
        double margin = first * QUOTIENT_ERROR;
        double quotient = first + (second - margin);
        return isInRange(first) && quotient == first + (second + margin) ? quotient : Double.NaN;
    }

    /** Ties are common in small groups. One is certain if no step on the way to it rounds. */
    private static double tie(double high, double middle, double divisor) {
        double first = high / divisor;
        double remainder = Math.fma(-first, divisor, high);
        double rest = remainder + middle;
        double second = rest / divisor;
        boolean exact =
                roundingError(remainder, middle, rest) == 0
                        && Math.fma(second, divisor, -rest) == 0;
        return exact && isInRange(high) && isInRange(first) ? first + second : Double.NaN;
    }

    /** Leaves two parts, of which the second is at most half a unit in the first's last place. */
    private void normalize() {
        if (low != 0) {
            dropLow();
        }
        double sum = high + middle;
        middle = roundingError(high, middle, sum);
        high = sum;
    }

    private void dropLow() {
        double lower = middle + low;
        double lowerError = roundingError(middle, low, lower);
        double upper = high + lower;
        double upperError = roundingError(high, lower, upper);
        high = upper;
        middle = upperError + lowerError;
        low = 0;
        lost += Math.abs(roundingError(upperError, lowerError, middle));
    }

    private static boolean isAccurate(double high, double lost) {
        return isInRange(high) && lost <= Math.abs(high) * OPERAND_ERROR;
    }

    private static boolean isInRange(double value) {
        return Math.abs(value) >= TINY && Math.abs(value) <= 1 / TINY;
    }

    private double magnitude() {
        return Math.abs(high) + Math.abs(middle) + Math.abs(low) + lost;
    }

    /** Knuth's two-sum: exactly what {@code sum} lacks of {@code a + b}. */
    private static double roundingError(double a, double b, double sum) {
        double bRounded = sum - a;
        return (a - (sum - bRounded)) + (b - bRounded);
    }
}
