package dev.udfkit.testkit.reach;

import java.time.Instant;
import java.util.Objects;
import java.util.Random;
import org.apache.flink.table.functions.ScalarFunction;

/** Arithmetic that wraps around. The labels are model-labelled. */
@SuppressWarnings({"IntLongMath", "NarrowCalculation"}) // The faults are meant.
public final class Wrapping {
    private Wrapping() {}

    /** A {@code long} would have held the product. */
    public static final class Widened {
        public static class RoundedFee extends ScalarFunction {
            public long eval(int price) {
                int fee = price * 105;
                long wide = fee;
                return wide - wide % 100;
            }
        }

        public static class EvenTotal extends ScalarFunction {
            public long eval(int price, int count) {
                int product = price * count;
                long total = product;
                return count > 9 ? total : total & ~1L;
            }
        }

        public static class ThroughAHelper extends ScalarFunction {
            public long eval(int days) {
                return seconds(days) + 1;
            }

            private static int seconds(int days) {
                return days * 24 * 3600;
            }
        }

        public static class WithA31 extends ScalarFunction {
            public long eval(int months, int days) {
                return months * 31 + days;
            }
        }

        public static class BesideAnXor extends ScalarFunction {
            public Instant eval(int minutes, boolean ahead, boolean mirrored) {
                return Instant.ofEpochSecond(ahead ^ mirrored ? minutes * 60 : 0);
            }
        }
    }

    /** The result is an {@code int} too, or the code has noticed. */
    public static final class Advised {
        public static class DaysOfMonths extends ScalarFunction {
            public int eval(int months) {
                return months * 31;
            }
        }

        public static class ProductModulo extends ScalarFunction {
            public int eval(int left, int right) {
                return left * right % 1_000_003;
            }
        }

        public static class ParsedSeconds extends ScalarFunction {
            public Integer eval(String hours) {
                return hours == null ? null : Integer.parseInt(hours) * 36_000_000;
            }
        }

        public static class ChecksAfterwards extends ScalarFunction {
            public Long eval(int left, int right) {
                int product = left * right;
                return product == (long) left * right ? Long.valueOf(product) : null;
            }
        }
    }

    /** Hashes, and a midpoint that is right. */
    public static final class Meant {
        public static class SeedsADraw extends ScalarFunction {
            public double eval(int user, int experiment) {
                return new Random(user * 31 + experiment).nextDouble();
            }
        }

        public static class Scrambles extends ScalarFunction {
            public long eval(int id) {
                int scrambled = id * 0x9E3779B1;
                return scrambled;
            }
        }

        public static class Unsigned extends ScalarFunction {
            public long eval(int high, int low) {
                return Integer.toUnsignedLong(31 * high + low);
            }
        }

        public static class OverText extends ScalarFunction {
            public long eval(String text) {
                int state = 7;
                for (int i = 0; text != null && i < text.length(); i++) {
                    state = state * 257 + text.charAt(i);
                }
                return state;
            }
        }

        public static class Scrambled extends ScalarFunction {
            public long eval(int id) {
                int mixed = id * 0x45d9f3b;
                return mixed ^ (mixed >> 16);
            }
        }

        public static class OfHashCodes extends ScalarFunction {
            public long eval(String first, String second) {
                return 1_000_003 * Objects.hashCode(first) + Objects.hashCode(second);
            }
        }

        public static class UnsignedMidpoint extends ScalarFunction {
            public int eval(int low, int high) {
                return (low + high) >>> 1;
            }
        }
    }
}
