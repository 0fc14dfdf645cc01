package dev.udfkit.testkit.production;

import java.security.MessageDigest;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** Each of these breaks ThreadSafety. */
@SuppressWarnings({"DateFormatConstant", "JavaUtilDate"})
public final class Racy {
    private Racy() {}

    static SimpleDateFormat utcDays() {
        SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);
        format.setTimeZone(TimeZone.getTimeZone("UTC"));
        return format;
    }

    static Date day(int number) {
        return new Date(number * 86_400_000L);
    }

    public static class StaticDayFormat extends ScalarFunction {
        private static final SimpleDateFormat FORMAT = utcDays();

        public String eval(Integer day) {
            return day == null ? null : FORMAT.format(day(day));
        }
    }

    public static class ByMethodReference extends ScalarFunction {
        private static final SimpleDateFormat FORMAT = utcDays();

        public String eval(Integer day) {
            return Optional.ofNullable(day).map(Racy::day).map(FORMAT::format).orElse(null);
        }
    }

    /** Each instance has a lock of its own. */
    public static class LocksTheInstance extends ScalarFunction {
        private static final SimpleDateFormat FORMAT = utcDays();

        public synchronized String eval(Integer day) {
            return day == null ? null : FORMAT.format(day(day));
        }
    }

    /** The map is safe, and what it holds is not. */
    public static class FormatInConcurrentMap extends ScalarFunction {
        private static final Map<String, SimpleDateFormat> FORMATS = new ConcurrentHashMap<>();

        public String eval(Integer day) {
            return day == null
                    ? null
                    : FORMATS.computeIfAbsent("days", unused -> utcDays()).format(day(day));
        }
    }

    public static class InASingleton extends ScalarFunction {
        private enum Days {
            INSTANCE;

            @SuppressWarnings("ImmutableEnumChecker")
            private final SimpleDateFormat format = utcDays();
        }

        public String eval(Integer day) {
            return day == null ? null : Days.INSTANCE.format.format(day(day));
        }
    }

    public static class NotDeterministic extends StaticDayFormat {
        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class HashMapCache extends ScalarFunction {
        private static final Map<String, Integer> LENGTHS = new HashMap<>();

        public Integer eval(String text) {
            return text == null ? null : LENGTHS.computeIfAbsent(text, String::length);
        }
    }

    public static class StaticDigest extends ScalarFunction {
        private static MessageDigest digest;

        @Override
        public void open(FunctionContext context) throws Exception {
            digest = MessageDigest.getInstance("SHA-256");
        }

        public byte[] eval(byte[] bytes) {
            return bytes == null ? null : digest.digest(bytes);
        }
    }

    public static class ScratchArray extends ScalarFunction {
        private static final char[] DIGITS = new char[16];

        public String eval(Long number) {
            if (number == null) {
                return null;
            }
            for (int i = 0; i < DIGITS.length; i++) {
                DIGITS[i] = Character.forDigit((int) (number >>> (4 * i)) & 15, 16);
            }
            return new String(DIGITS);
        }
    }

    public static class ScratchField extends ScalarFunction {
        private static long doubled;

        public Long eval(Integer number) {
            if (number == null) {
                return null;
            }
            doubled = 2L * number;
            return doubled + 1;
        }
    }

    /** Each step is atomic, and the two together are not. */
    public static class ScratchAtomic extends ScalarFunction {
        private static final AtomicLong DOUBLED = new AtomicLong();

        public Long eval(Integer number) {
            if (number == null) {
                return null;
            }
            DOUBLED.set(2L * number);
            return DOUBLED.get();
        }
    }

    /** Says that the table is there before it is. */
    public static class FlagBeforeTable extends ScalarFunction {
        private static boolean loaded;
        private static int[] squares = new int[0];

        public Integer eval(Integer number) {
            if (!loaded) {
                loaded = true;
                squares = IntStream.range(0, 10).map(i -> i * i).toArray();
            }
            return number == null ? null : squares[Math.floorMod(number, 10)];
        }
    }

    /** A subtask that opens empties the table under the others. */
    public static class ReloadsInOpen extends ScalarFunction {
        private static final Map<String, String> TABLE = new ConcurrentHashMap<>();

        @Override
        public void open(FunctionContext context) {
            TABLE.clear();
            TABLE.put("prefix", "<");
            TABLE.put("suffix", ">");
        }

        public String eval(String text) {
            return TABLE.get("prefix") + text + TABLE.get("suffix");
        }
    }

    public static class SequenceNumber extends ScalarFunction {
        private static long last;

        public Long eval(String row) {
            return ++last;
        }

        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class OnlyInRetract extends Turnover.Bounded.RemovesAtZero {
        private static final Set<Long> RETRACTED = new HashSet<>();

        @Override
        public void retract(Turnover.Counts.Acc acc, Long value) {
            RETRACTED.add(value);
            super.retract(acc, value);
        }
    }

    public static class AggregateWithScratch
            extends AggregateFunction<Long, AggregateWithScratch.Digits> {
        private static final StringBuilder DIGITS = new StringBuilder();

        public static class Digits {
            public long digits;
        }

        @Override
        public Digits createAccumulator() {
            return new Digits();
        }

        public void accumulate(Digits acc, Long value) {
            DIGITS.setLength(0);
            acc.digits += DIGITS.append(value).length();
        }

        @Override
        public Long getValue(Digits acc) {
            return acc.digits;
        }
    }

    /** The base of the functions that answer from a pool. */
    public abstract static class OnAPool extends AsyncScalarFunction {
        transient ExecutorService pool;

        @Override
        public void open(FunctionContext context) {
            pool = Executors.newFixedThreadPool(4);
        }

        void answer(CompletableFuture<String> result, Supplier<String> work) {
            pool.execute(
                    () -> {
                        try {
                            result.complete(work.get());
                        } catch (RuntimeException e) {
                            result.completeExceptionally(e);
                        }
                    });
        }

        @Override
        public void close() {
            pool.shutdownNow();
        }
    }

    public static class AsyncScratch extends OnAPool {
        private final StringBuilder request = new StringBuilder();

        public void eval(CompletableFuture<String> result, Long key) {
            answer(
                    result,
                    () -> {
                        request.setLength(0);
                        return request.append("/items/").append(key).toString();
                    });
        }
    }

    public static class AsyncScratchField extends OnAPool {
        private String request;

        public void eval(CompletableFuture<String> result, Long key) {
            answer(
                    result,
                    () -> {
                        request = "/items/" + key;
                        return request;
                    });
        }
    }

    public static class AsyncHashMapCache extends OnAPool {
        private final Map<Long, String> cache = new HashMap<>();

        public void eval(CompletableFuture<String> result, Long key) {
            answer(
                    result,
                    () -> {
                        String path = "/items/" + key;
                        cache.put(key, path);
                        return path;
                    });
        }
    }
}
