package dev.udfkit.testkit.production;

import static java.util.Objects.requireNonNullElseGet;

import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** These share state between threads, and are right to. */
@SuppressWarnings({"DateFormatConstant", "UnnecessaryStringBuilder"})
public final class Guarded {
    private Guarded() {}

    public static class FormatOfItsOwn extends ScalarFunction {
        private final SimpleDateFormat format = Racy.utcDays();

        public String eval(Integer day) {
            return day == null ? null : format.format(Racy.day(day));
        }
    }

    public static class Synchronized extends ScalarFunction {
        private static final SimpleDateFormat FORMAT = Racy.utcDays();

        public String eval(Integer day) {
            synchronized (FORMAT) {
                return day == null ? null : FORMAT.format(Racy.day(day));
            }
        }
    }

    /** The reference is made outside the lock, and called inside. */
    public static class Locked extends ScalarFunction {
        private static final SimpleDateFormat FORMAT = Racy.utcDays();
        private static final Lock LOCK = new ReentrantLock();

        public String eval(Integer day) {
            Function<Date, String> format = FORMAT::format;
            LOCK.lock();
            try {
                return day == null ? null : format.apply(Racy.day(day));
            } finally {
                LOCK.unlock();
            }
        }
    }

    public static class SpinLocked extends ScalarFunction {
        private static final StringBuilder TEXT = new StringBuilder();
        private static final AtomicBoolean TAKEN = new AtomicBoolean();

        public String eval(Integer number) {
            while (!TAKEN.compareAndSet(false, true)) {
                Thread.onSpinWait();
            }
            try {
                TEXT.setLength(0);
                return TEXT.append(number).toString();
            } finally {
                TAKEN.set(false);
            }
        }
    }

    public static class PerThread extends ScalarFunction {
        private static final ThreadLocal<SimpleDateFormat> FORMAT =
                ThreadLocal.withInitial(Racy::utcDays);

        public String eval(Integer day) {
            return day == null ? null : FORMAT.get().format(Racy.day(day));
        }
    }

    public static class Cloned extends ScalarFunction {
        private static final SimpleDateFormat MODEL = Racy.utcDays();

        public String eval(Integer day) {
            return day == null ? null : ((SimpleDateFormat) MODEL.clone()).format(Racy.day(day));
        }
    }

    /** The threads use the same object, one after the other. */
    public static class Borrowed extends ScalarFunction {
        private static final Queue<SimpleDateFormat> IDLE = new ConcurrentLinkedQueue<>();

        public String eval(Integer day) {
            SimpleDateFormat format = requireNonNullElseGet(IDLE.poll(), Racy::utcDays);
            String text = day == null ? null : format.format(Racy.day(day));
            IDLE.add(format);
            return text;
        }
    }

    public static class ImmutableFormatter extends ScalarFunction {
        private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("yyyy/MM/dd");
        private static final Pattern SLASH = Pattern.compile("/");

        public String eval(LocalDate day) {
            return day == null ? null : SLASH.matcher(FORMAT.format(day)).replaceAll(".");
        }
    }

    public static class ConcurrentCache extends ScalarFunction {
        private static final Map<String, Integer> LENGTHS = new ConcurrentHashMap<>();

        public Integer eval(String text) {
            return text == null ? null : LENGTHS.computeIfAbsent(text, String::length);
        }
    }

    public static class SynchronizedLruCache extends ScalarFunction {
        private static final Map<String, Integer> LENGTHS =
                Collections.synchronizedMap(
                        new LinkedHashMap<>(16, 0.75f, true) {
                            @Override
                            protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
                                return size() > 3;
                            }
                        });

        public Integer eval(String text) {
            return text == null ? null : LENGTHS.computeIfAbsent(text, String::length);
        }
    }

    public static class SubclassWithALock extends ScalarFunction {
        private static final Map<String, Integer> LENGTHS =
                new HashMap<>() {
                    @Override
                    public synchronized Integer computeIfAbsent(
                            String key, Function<? super String, ? extends Integer> make) {
                        return super.computeIfAbsent(key, make);
                    }
                };

        public Integer eval(String text) {
            return text == null ? null : LENGTHS.computeIfAbsent(text, String::length);
        }
    }

    public static class ReadWriteLocked extends ScalarFunction {
        private static final Map<String, Integer> LENGTHS = new HashMap<>();
        private static final ReadWriteLock LOCK = new ReentrantReadWriteLock();

        public Integer eval(String text) {
            LOCK.readLock().lock();
            try {
                if (text == null || LENGTHS.containsKey(text)) {
                    return LENGTHS.get(text);
                }
            } finally {
                LOCK.readLock().unlock();
            }
            LOCK.writeLock().lock();
            try {
                return LENGTHS.computeIfAbsent(text, String::length);
            } finally {
                LOCK.writeLock().unlock();
            }
        }
    }

    /** Its holder fills the table in an initializer, by way of another method. */
    public static class ReadOnlyTable extends ScalarFunction {
        private static final class Holder {
            static final Map<Integer, String> NAMES = new HashMap<>();

            static {
                fill();
            }

            static void fill() {
                IntStream.range(0, 10).forEach(digit -> NAMES.put(digit, "digit " + digit));
            }
        }

        public String eval(Integer number) {
            return Holder.NAMES.get(number);
        }
    }

    /** Two threads may each build a table, which does no harm. */
    public static class LazyTable extends ScalarFunction {
        private static volatile Map<Integer, String> names;

        public String eval(Integer number) {
            if (names == null) {
                Map<Integer, String> built = new HashMap<>();
                IntStream.range(0, 10).forEach(digit -> built.put(digit, "digit " + digit));
                names = built;
            }
            return names.get(number);
        }
    }

    /** Lost counts reach no result. */
    public static class CountsAndLogs extends ScalarFunction {
        private static final Logger LOG = LoggerFactory.getLogger(CountsAndLogs.class);
        private static final long[] BY_SIGN = new long[3];
        private static long calls;
        private transient Counter counter;

        @Override
        public void open(FunctionContext context) {
            counter = context.getMetricGroup().counter("calls");
        }

        public Integer eval(Integer number) {
            int sign = number == null ? 0 : Integer.signum(number);
            BY_SIGN[sign + 1]++;
            counter.inc();
            LOG.debug(String.format("call %d", ++calls));
            return sign;
        }
    }

    /** The base of the functions whose results never repeat. */
    public abstract static class Numbering extends ScalarFunction {
        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    public static class AtomicSequence extends Numbering {
        private static final AtomicLong LAST = new AtomicLong();

        public Long eval(String row) {
            return LAST.incrementAndGet();
        }
    }

    /** Two subtasks give the same numbers, and are meant to. */
    public static class SequenceOfEachSubtask extends Numbering {
        static long calls;
        private long last;

        public Long eval(String row) {
            calls++;
            return ++last;
        }
    }

    public static class Dice extends Numbering {
        private static final Random RANDOM = new Random();

        public Integer eval(String row) {
            return RANDOM.nextInt(12);
        }
    }

    public static class AsyncWithLocals extends Racy.OnAPool {
        public void eval(CompletableFuture<String> result, Long key) {
            answer(result, () -> new StringBuilder("/items/").append(key).toString());
        }
    }

    /** One thread runs all the callbacks. */
    public static class AsyncOnOneThread extends Racy.AsyncScratch {
        @Override
        public void open(FunctionContext context) {
            pool = Executors.newSingleThreadExecutor();
        }
    }

    /** A call that is held back runs out of time, and gives another answer. */
    public static class AsyncWithFallback extends Racy.OnAPool {
        private final Map<Long, String> cache = new ConcurrentHashMap<>();

        public void eval(CompletableFuture<String> result, Long key) {
            answer(
                    result.completeOnTimeout("unknown", 1, TimeUnit.SECONDS),
                    () -> cache.computeIfAbsent(key, unused -> "/items/" + key));
        }
    }

    public static class AsyncOnTheCommonPool extends AsyncScalarFunction {
        public void eval(CompletableFuture<Long> result, Integer number) {
            CompletableFuture.delayedExecutor(1, TimeUnit.MICROSECONDS, ForkJoinPool.commonPool())
                    .execute(() -> result.complete(2L * number));
        }
    }
}
