package dev.udfkit.testkit.evidence;

import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.X509EncodedKeySpec;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;

/** Functions that the laws excuse, and bugs that look like them. The labels are model-labelled. */
@SuppressWarnings({
    "InvalidPatternSyntax",
    "StringSplitter",
    "FormatString",
    "MisusedDateFormat"
}) // The faults are meant.
public final class Excuses {
    private Excuses() {}

    /** A function of one text, for which NULL gives NULL. */
    public abstract static class OfText extends ScalarFunction {
        public String eval(String text) throws Exception {
            return text == null ? null : String.valueOf(apply(text));
        }

        protected abstract Object apply(String text) throws Exception;
    }

    public static class SplitsAtABracket extends OfText {
        @Override
        protected Object apply(String name) {
            return name.contains("(") ? name.split(",", -1)[0].split("(")[0] : name;
        }
    }

    public static class MisspeltGroup extends OfText {
        private static final Pattern ORDER = Pattern.compile("order-(?<year>\\d{4})");

        @Override
        protected Object apply(String text) {
            Matcher order = ORDER.matcher(text);
            return order.matches() ? order.group("yaer") : text;
        }
    }

    public static class MinutesForMonths extends OfText {
        private static final DateTimeFormatter DAY =
                DateTimeFormatter.ofPattern("yyyy/mm/dd", Locale.ROOT);

        @Override
        protected Object apply(String text) {
            return text.contains("/") ? LocalDate.parse(text, DAY) : text;
        }
    }

    /** The same call takes the other pattern. */
    public static class OneOfTwoPatternsIsBad extends OfText {
        @Override
        protected Object apply(String text) {
            return text + format(text.startsWith("iso") ? "yyyy-MM-ddTHH" : "yyyy");
        }

        private static String format(String pattern) {
            return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                    .format(LocalDate.EPOCH.atStartOfDay());
        }
    }

    public static class WrapsItsOwnBadFormat extends OfText {
        @Override
        protected Object apply(String text) {
            try {
                return text.startsWith("#") ? String.format(Locale.ROOT, "%d", text) : text;
            } catch (IllegalFormatException e) {
                throw new IllegalArgumentException("bad input", e);
            }
        }
    }

    public static class ReadsSomeKeys extends ReadsAKey {
        @Override
        protected Object apply(String text) throws GeneralSecurityException {
            return text.startsWith("key:") ? super.apply(text.substring(4)) : text;
        }
    }

    public static class ParsesANumber extends OfText {
        @Override
        protected Object apply(String text) {
            return Integer.parseInt(text);
        }
    }

    public static class PatternOfTheQuery extends ScalarFunction {
        public Boolean eval(String text, String pattern) {
            return (text == null || pattern == null)
                    ? null
                    : Pattern.compile(pattern).matcher(text).find();
        }
    }

    /** The argument reaches the call through another object. */
    public static class ParsesFromABuffer extends OfText {
        @Override
        protected Object apply(String text) {
            StringBuilder digits = new StringBuilder();
            text.chars().filter(letter -> letter != '_').forEach(digits::appendCodePoint);
            return Long.parseLong(digits.toString());
        }
    }

    public static class DeadLetter extends OfText {
        @Override
        protected Object apply(String message) {
            String[] parts = message.split("\\|", -1);
            try {
                return parts.length != 2
                        ? "dead letter"
                        : Long.parseLong(parts[0]) + " on " + LocalDate.parse(parts[1]);
            } catch (NumberFormatException e) {
                return "dead letter";
            }
        }
    }

    public static class DeadLetterMended extends DeadLetter {
        @Override
        protected Object apply(String message) {
            try {
                return super.apply(message);
            } catch (DateTimeException e) {
                return "dead letter";
            }
        }
    }

    /** Its division is no precondition, and no parser. */
    public static class Ratio extends ScalarFunction {
        public String eval(String part, String whole) {
            return part == null || whole == null
                    ? null
                    : new BigDecimal(part).divide(new BigDecimal(whole)).toPlainString();
        }
    }

    /** One of its casts is of the generated value, and the other can never succeed. */
    public static class CastsItsOwnNumber extends ScalarFunction {
        public Long eval(@DataTypeHint(value = "RAW", bridgedTo = List.class) List<String> words) {
            Object size = words == null ? 0 : words.size();
            if (size.equals(2)) {
                return (Long) size;
            }
            return Long.valueOf(size.hashCode());
        }
    }

    /** Calls with no end. */
    public static final class Endless {
        public static class PiecesOfText extends TableFunction<String> {
            public void eval(String text) {
                while (text != null && text.length() > 20) {
                    collect("piece");
                }
                collect(text);
            }
        }

        public static class ModernDays extends TableFunction<LocalDate> {
            public void eval(LocalDate day) {
                while (day != null && day.getYear() >= 2020 && day.getYear() < 2100) {
                    collect(day);
                }
                collect(day);
            }
        }

        public static class IdsBetween extends TableFunction<Long> {
            public void eval(long first, long last) {
                for (long id = first; id <= last; id++) {
                    collect(id);
                }
            }
        }

        public static class StepOfZero extends TableFunction<Long> {
            public void eval(int first, int end, byte step) {
                for (long id = first; id < end && step >= 0; id += step) {
                    collect(id);
                }
            }
        }
    }

    /** Calls that give as many rows as they are asked for. */
    public static final class Asked {
        public static class Subnet extends TableFunction<Long> {
            public void eval(int prefix) {
                for (long host = 0;
                        prefix >= 0 && prefix <= 32 && host < 1L << (32 - prefix);
                        host++) {
                    collect(host);
                }
            }
        }

        public static class IdsBefore extends TableFunction<Long> {
            public void eval(long first, long end) {
                for (long id = first; id < end; id++) {
                    collect(id);
                }
            }
        }

        public static class Grid extends TableFunction<Integer> {
            public void eval(int rows, int columns) {
                for (int row = 0; row < rows && columns > 0; row++) {
                    for (int column = 0; column < columns; column++) {
                        collect(column);
                    }
                }
            }
        }

        public static class HeadsThenTails extends TableFunction<Boolean> {
            public void eval(int heads, int tails) {
                IntStream.range(0, heads).forEach(coin -> collect(true));
                IntStream.range(0, tails).forEach(coin -> collect(false));
            }
        }

        public static class DaysOfText extends TableFunction<LocalDate> {
            public void eval(String first, String end) {
                if (first != null && end != null) {
                    LocalDate last = LocalDate.parse(end);
                    for (LocalDate day = LocalDate.parse(first);
                            day.isBefore(last);
                            day = day.plusDays(1)) {
                        collect(day);
                    }
                }
            }
        }

        public static class MinutesBetween extends TableFunction<Instant> {
            public void eval(Instant first, Instant end) {
                for (Instant time = first;
                        first != null && end != null && time.isBefore(end);
                        time = time.plusSeconds(60)) {
                    collect(time);
                }
            }
        }
    }

    /** Text without a match gets past the call. */
    public static class MisspeltReference extends OfText {
        @Override
        protected Object apply(String text) {
            return text.replaceAll("(?<area>tel):", "${aera}");
        }
    }

    /** The other separator gets past the call. */
    public static class SharesASplit extends OfText {
        @Override
        protected Object apply(String text) {
            return text.startsWith("http") ? first(text, "?") : first(text, ",");
        }

        private static String first(String text, String separator) {
            return text.split(separator, -1)[0];
        }
    }

    /** It is right, but nothing shows that. */
    public static class ReadsAKey extends OfText {
        @Override
        protected Object apply(String text) throws GeneralSecurityException {
            return KeyFactory.getInstance("EC")
                    .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(text)))
                    .hashCode();
        }
    }

    public static class ZonedByTheQuery extends ScalarFunction {
        public Long eval(String text, String pattern) {
            return (text == null || pattern == null)
                    ? null
                    : ZonedDateTime.parse(text, DateTimeFormatter.ofPattern(pattern, Locale.ROOT))
                            .toEpochSecond();
        }
    }

    public static class GroupOfTheQuery extends ScalarFunction {
        public String eval(String text, String pattern) {
            if (text == null || pattern == null) {
                return null;
            }
            Matcher found = Pattern.compile(pattern).matcher(text);
            return found.find() ? found.group("value") : null;
        }
    }
}
