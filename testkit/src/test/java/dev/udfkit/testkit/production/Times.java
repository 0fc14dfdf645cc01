package dev.udfkit.testkit.production;

import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.time.DateFormatUtils;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;

/** Functions that work with times, by what they take from the machine. */
@SuppressWarnings({"JavaUtilDate", "JavaTimeDefaultTimeZone"})
public final class Times {
    private Times() {}

    /** Each of these breaks DefaultTimeZone. */
    public static final class ByZone {
        private ByZone() {}

        public static class SecondToTimestamp extends ScalarFunction {
            public @DataTypeHint(value = "TIMESTAMP(3)", bridgedTo = Timestamp.class) Timestamp
                    eval(Integer second) {
                return second == null ? null : new Timestamp(second * 1000L);
            }
        }

        public static class MillisOfTimestamp extends ScalarFunction {
            public Long eval(Timestamp time) {
                return time == null ? null : time.getTime();
            }
        }

        /** Wrong only west of Greenwich. */
        public static class FormatsADay extends ScalarFunction {
            public String eval(Short day) {
                return day == null
                        ? null
                        : new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT).format(Racy.day(day));
            }
        }

        /** Wrong only where a day can have 23 hours. */
        public static class DaysBetween extends ScalarFunction {
            public Long eval(java.sql.Date first, java.sql.Date last) {
                return first == null || last == null
                        ? null
                        : (last.getTime() - first.getTime()) / 86_400_000;
            }
        }

        public static class InAFormatString extends ScalarFunction {
            public String eval(Integer second) {
                return second == null ? null : String.format(Locale.ROOT, "%tR", second * 1000L);
            }
        }

        public static class InALibrary extends TableFunction<String> {
            public void eval(Integer second) {
                if (second != null) {
                    collect(DateFormatUtils.format(second * 1000L, "HH:mm"));
                }
            }
        }
    }

    /** Each of these breaks WallClock. */
    public static final class ByClock {
        private ByClock() {}

        public static class AgeInDays extends ScalarFunction {
            public Long eval(LocalDate day) {
                return day == null
                        ? null
                        : LocalDate.now(ZoneOffset.UTC).toEpochDay() - day.toEpochDay();
            }
        }

        public static class YearsSince extends ScalarFunction {
            public Long eval(Integer year) {
                return year == null ? null : Instant.now().getEpochSecond() / 31_556_952L - year;
            }
        }

        public static class IsPast extends ScalarFunction {
            public Boolean eval(Instant time) {
                return time == null ? null : Date.from(time).before(new Date());
            }
        }

        public static class YearAtStart extends ScalarFunction {
            private static final int YEAR =
                    Calendar.getInstance(TimeZone.getTimeZone("UTC"), Locale.ROOT)
                            .get(Calendar.YEAR);

            public Integer eval(Short born) {
                return born == null ? null : YEAR - born;
            }
        }

        public static class ClockAsASupplier extends ScalarFunction {
            public Long eval(Integer day) {
                LongSupplier millis = System::currentTimeMillis;
                return day == null ? null : millis.getAsLong() / 31_556_952_000L - day;
            }
        }

        public static class ClockInAField extends ScalarFunction {
            private transient Clock clock;

            @Override
            public void open(FunctionContext context) {
                clock = Clock.systemUTC();
            }

            public Integer eval(Short born) {
                return born == null ? null : Year.now(clock).getValue() - born;
            }
        }
    }

    /** It breaks WallClock, or Determinism first if a second ends during that law. */
    public static class SecondsSince extends ScalarFunction {
        public Long eval(Integer second) {
            return second == null ? null : Instant.now().getEpochSecond() - second;
        }
    }

    /** These use the zone or the clock, and their results do not. */
    public static final class Portable {
        private Portable() {}

        public static class SecondToLocalTime extends ScalarFunction {
            public @DataTypeHint("TIMESTAMP(3)") LocalDateTime eval(Integer second) {
                return second == null
                        ? null
                        : LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
            }
        }

        /** Flink's conversion and the function's cancel out. */
        public static class StartOfHour extends ScalarFunction {
            public Timestamp eval(Timestamp time) {
                return time == null
                        ? null
                        : Timestamp.valueOf(time.toLocalDateTime().truncatedTo(ChronoUnit.HOURS));
            }
        }

        public static class NextDay extends ScalarFunction {
            public java.sql.Date eval(java.sql.Date day) {
                return day == null ? null : java.sql.Date.valueOf(day.toLocalDate().plusDays(1));
            }
        }

        public static class DayOfYear extends ScalarFunction {
            public Integer eval(java.sql.Date day) {
                if (day == null) {
                    return null;
                }
                Calendar calendar = new GregorianCalendar(Locale.ROOT);
                calendar.setTime(day);
                return calendar.get(Calendar.DAY_OF_YEAR);
            }
        }

        public static class CacheThatExpires extends ScalarFunction {
            private final Map<String, Integer> lengths = new HashMap<>();
            private long expiry;

            public Integer eval(String text) {
                if (System.currentTimeMillis() > expiry) {
                    lengths.clear();
                    expiry = System.currentTimeMillis() + 1;
                }
                return text == null ? null : lengths.computeIfAbsent(text, String::length);
            }
        }

        /** Its argument and its rows are of a class that the other JVMs load anew. */
        public static class WithAPojo extends TableFunction<WithAPojo.Day> {
            public static class Day {
                public String text;
            }

            public void eval(Day prefix, Short number) {
                if (prefix != null && number != null) {
                    Day day = new Day();
                    day.text = prefix.text + Racy.utcDays().format(Racy.day(number));
                    collect(day);
                }
            }
        }
    }

    /** Each of these asks for the zone by name, and so gets advice. */
    public static final class ByName {
        private ByName() {}

        public static class ZoneInAConstant extends ScalarFunction {
            private static final ZoneId ZONE = ZoneId.systemDefault();

            public Integer eval(Integer second) {
                return second == null
                        ? null
                        : Instant.ofEpochSecond(second).atZone(ZONE).getMinute();
            }
        }

        public static class MorningCount extends AggregateFunction<Long, MorningCount.Acc> {
            public static class Acc {
                public long count;
            }

            @Override
            public Acc createAccumulator() {
                return new Acc();
            }

            public void accumulate(Acc acc, Instant time) {
                acc.count +=
                        time != null && time.atZone(ZoneId.systemDefault()).getHour() < 12 ? 1 : 0;
            }

            @Override
            public Long getValue(Acc acc) {
                return acc.count;
            }
        }
    }
}
