package dev.udfkit.testkit.production;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import org.apache.flink.table.functions.ScalarFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Functions that get advice, and near misses that do not. */
@SuppressWarnings({"DefaultCharset", "StringCaseLocaleUsage"})
public final class Advised {
    private Advised() {}

    public static class Base64OfText extends ScalarFunction {
        public String eval(String text) {
            return text == null ? null : Base64.getEncoder().encodeToString(text.getBytes());
        }
    }

    public static class Label extends ScalarFunction {
        private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM");

        public String eval(String name, Double price, LocalDate day) {
            String lower = Optional.ofNullable(name).map(String::toLowerCase).orElse("");
            return lower + String.format(" %.2f ", price) + (day == null ? "" : MONTH.format(day));
        }
    }

    /** The locale and the charset reach no result. */
    public static class Neutral extends ScalarFunction {
        private static final DateTimeFormatter DAY =
                DateTimeFormatter.ofPattern("yyyy-MM-dd 'at noon'");
        private static final DateTimeFormatter MONTH =
                DateTimeFormatter.ofPattern("MMM").withLocale(Locale.ROOT);

        public String eval(String name, LocalDate day) {
            if (name == null || day == null) {
                return null;
            } else if (name.length() > 100) {
                throw new IllegalArgumentException(String.format("%d letters", name.length()));
            }
            int size = name.toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8).length;
            return String.format("%s %s %02x 100%%done", DAY.format(day), MONTH.format(day), size);
        }

        public static void main(String[] arguments) {
            System.exit(arguments[0].toUpperCase().getBytes().length);
        }
    }

    public static class LogsThroughAVariable extends ScalarFunction {
        private static final Logger LOG = LoggerFactory.getLogger(LogsThroughAVariable.class);

        public int eval(int left, int right) {
            String what = String.format("max of %d and %d", left, right);
            note(what + " was asked for");
            return Math.max(left, right);
        }

        private static void note(String message) {
            LOG.debug("{}", message);
        }
    }

    public static class LogsItsResult extends ScalarFunction {
        private static final Logger LOG = LoggerFactory.getLogger(LogsItsResult.class);

        public String eval(int cents) {
            String price = String.format("%.2f", cents / 100.0);
            LOG.debug(price);
            return price;
        }
    }

    public static class ShoutsAndTrips extends ScalarFunction {
        public String eval(String text) {
            return text.toUpperCase();
        }
    }
}
