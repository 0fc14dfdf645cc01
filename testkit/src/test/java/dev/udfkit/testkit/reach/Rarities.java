package dev.udfkit.testkit.reach;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.Row;

/** Functions that go wrong only on rare values, and correct ones that such values could upset. */
public final class Rarities {
    private Rarities() {}

    public static class AbsHashBucket extends ScalarFunction {
        @SuppressWarnings("MathAbsoluteNegative") // That is its fault.
        public String eval(String key) {
            return key == null ? null : List.of("a", "b", "c").get(Math.abs(key.hashCode()) % 3);
        }
    }

    public static class DayOfYearSlots extends ScalarFunction {
        public Integer eval(LocalDate day) {
            int[] slots = new int[365];
            return day == null ? null : day.getDayOfMonth() + slots[day.getDayOfYear() - 1];
        }
    }

    /** In New York, one hour of each year does not exist. */
    public static class OffsetInNewYork extends ScalarFunction {
        public Integer eval(LocalDateTime time) {
            return time == null
                    ? null
                    : ZoneId.of("America/New_York")
                            .getRules()
                            .getValidOffsets(time)
                            .get(0)
                            .getTotalSeconds();
        }
    }

    public static class Teaser extends ScalarFunction {
        public String eval(String text) {
            return text == null || text.length() <= 140 ? text : text.substring(0, 140);
        }
    }

    public static class TeaserByCodePoints extends ScalarFunction {
        public String eval(String text) {
            return text == null || text.codePointCount(0, text.length()) <= 140
                    ? text
                    : text.substring(0, text.offsetByCodePoints(0, 140));
        }
    }

    public static class MaskedEmail extends ScalarFunction {
        public String eval(String email) {
            int at = email == null ? -1 : email.indexOf('@');
            return at < 1 ? email : email.charAt(0) + "***" + email.substring(at);
        }
    }

    /** An array has no text of its own, only an address. */
    public static class AsText extends ScalarFunction {
        public String eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
            return value == null ? null : value.toString();
        }
    }

    public static class LongestElement extends ScalarFunction {
        public int eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
            int longest = 0;
            for (Object element : value instanceof Object[] elements ? elements : new Object[0]) {
                longest = Math.max(longest, element.toString().length());
            }
            return longest;
        }
    }

    public static class FieldOfRow extends ScalarFunction {
        public String eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value, String name) {
            Row row = (Row) value;
            return row == null || !row.getFieldNames(true).contains(name)
                    ? null
                    : String.valueOf(row.getField(name));
        }
    }

    public static class DistinctInBag extends ScalarFunction {
        public Integer eval(Map<?, Integer> bag) {
            return bag == null ? null : bag.size();
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .inputTypeStrategy(
                            InputTypeStrategies.sequence(
                                    InputTypeStrategies.logical(LogicalTypeRoot.MULTISET)))
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.INT()))
                    .build();
        }
    }

    public static class RawSetSize extends ScalarFunction {
        public Integer eval(@DataTypeHint(value = "RAW", bridgedTo = Set.class) Set<?> set) {
            return set == null ? null : set.size();
        }
    }

    /** It takes for granted that the list has an element. */
    public static class FirstOfRawList extends ScalarFunction {
        public Double eval(@DataTypeHint("RAW") Object list) {
            return list == null ? null : (Double) ((List<?>) list).get(0);
        }
    }

    public static class LastArgument extends ScalarFunction {
        public String eval(String... values) {
            return values[values.length - 1];
        }
    }

    public static class BucketOf extends ScalarFunction {
        public long eval(long key, int buckets) {
            return Math.floorMod(key, (long) buckets);
        }
    }

    public static class Repeat extends ScalarFunction {
        public String eval(String text, Integer times) {
            return text == null || times == null ? null : text.repeat(Math.max(0, times));
        }
    }

    public static class DiceTotal extends ScalarFunction {
        public long eval(int dice) {
            long total = 0;
            for (int i = 0; i < dice; i++) {
                total += ThreadLocalRandom.current().nextInt(1, 7);
            }
            return total;
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class CellsOnTheDiagonals extends ScalarFunction {
        public long eval(int rows, int columns) {
            long cells = 0;
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    cells += row == column || row == columns - 1 - column ? 1 : 0;
                }
            }
            return cells;
        }
    }

    public static class IsPrime extends ScalarFunction {
        public boolean eval(long number) {
            long divisor = 2;
            while (divisor <= number / divisor && number % divisor != 0) {
                divisor++;
            }
            return number > 1 && divisor > number / divisor;
        }
    }

    public static class BusinessDays extends ScalarFunction {
        public Integer eval(LocalDate from, LocalDate to) {
            int days = 0;
            for (LocalDate day = from;
                    day != null && to != null && day.isBefore(to);
                    day = day.plusDays(1)) {
                days += day.getDayOfWeek().getValue() < 6 ? 1 : 0;
            }
            return days;
        }
    }

    /** It is quick up to 2^30, and never ends beyond. */
    public static class NextPowerOfTwo extends ScalarFunction {
        public int eval(int number) {
            int power = 1;
            while (power < number && !Thread.currentThread().isInterrupted()) {
                power <<= 1;
            }
            return power;
        }
    }

    public static class FourthCallDiffers extends ScalarFunction {
        private long calls;

        public String eval(String text) {
            return ++calls == 4 ? "warm-up" : text;
        }
    }

    /** The call that empties its cache gets no answer. */
    public static class LengthWithCache extends ScalarFunction {
        private final HashMap<String, Integer> cache = new HashMap<>();

        public Integer eval(String text) {
            cache.put(text, text == null ? null : text.length());
            if (cache.size() > 2000) {
                cache.clear();
            }
            return cache.get(text);
        }
    }

    public static class Midpoint extends ScalarFunction {
        public int eval(int low, int high) {
            return (low + high) / 2;
        }
    }

    public static class PolynomialHash extends ScalarFunction {
        public int eval(int first, int second) {
            return Math.floorMod(31 * first + second, 16);
        }
    }
}
