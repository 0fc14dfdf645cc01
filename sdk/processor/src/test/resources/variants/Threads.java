package variants;

import java.security.MessageDigest;
import java.text.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.*;
import java.util.stream.Stream;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

public class Threads {
    public static class DayFormat extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { return DAY.format(new Date(text.length())); } // expect: NotThreadSafe
    }

    public static class FromAFactoryMethod extends ScalarFunction {
        static final DateFormat DAY = make();
        static SimpleDateFormat make() { return new SimpleDateFormat("yyyy"); }
        public String eval(String text) throws Exception { return DAY.parse(text).toString(); } // expect: NotThreadSafe
    }

    public static class CreatedInOpen extends ScalarFunction {
        static SimpleDateFormat DAY;
        @Override public void open(FunctionContext context) { DAY = new SimpleDateFormat("yyyy"); }
        public String eval(String text) throws Exception { return DAY.format(new Date(text.length())); } // expect: NotThreadSafe
    }

    public static class InAHelper extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { return day(text); }
        static String day(String text) { return DAY.format(new Date(text.length())); } // expect: NotThreadSafe
    }

    public static class InAStream extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { return Stream.of(new Date(0)).map(DAY::format).findFirst().get(); } // expect: NotThreadSafe
    }

    public static class LocksOnlyItsInstance extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public synchronized String eval(String text) throws Exception { return DAY.format(new Date(text.length())); } // expect: NotThreadSafe
    }

    public static class LocksOnlyThis extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { synchronized (this) { return DAY.format(new Date(text.length())); } } // expect: NotThreadSafe
    }

    public static class SharedCalendar extends ScalarFunction {
        static final Calendar CALENDAR = Calendar.getInstance();
        public String eval(String text) throws Exception { CALENDAR.setTimeInMillis(text.length()); return "" + CALENDAR.get(Calendar.YEAR); } // expect: NotThreadSafe
    }

    public static class SharedMatcher extends ScalarFunction {
        static final Matcher WORD = Pattern.compile("a+").matcher("");
        public String eval(String text) throws Exception { return WORD.reset(text).replaceAll(""); } // expect: NotThreadSafe
    }

    public static class SharedDigest extends ScalarFunction {
        static MessageDigest digest;
        @Override public void open(FunctionContext context) throws Exception { digest = MessageDigest.getInstance("MD5"); }
        public String eval(String text) throws Exception { return Arrays.toString(digest.digest(text.getBytes())); } // expect: NotThreadSafe
    }

    public static class SharedBuilder extends ScalarFunction {
        static final StringBuilder TEXT = new StringBuilder();
        public String eval(String text) throws Exception { TEXT.setLength(0); return TEXT.append(text).toString(); } // expect: NotThreadSafe
    }

    public static class PlainCache extends ScalarFunction {
        static final Map<String, Pattern> CACHE = new HashMap<>();
        public String eval(String text) throws Exception { return CACHE.computeIfAbsent(text, Pattern::compile).pattern(); } // expect: NotThreadSafe
    }

    public static class BoundedCache extends ScalarFunction {
        static final Map<String, String> CACHE = new LinkedHashMap<>() {
            @Override protected boolean removeEldestEntry(Map.Entry<String, String> eldest) { return size() > 9; }
        };
        public String eval(String text) throws Exception { return CACHE.computeIfAbsent(text, String::trim); } // expect: NotThreadSafe
    }

    public static class InAnAggregate extends Sum {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public void accumulate(Acc acc, String day) throws Exception { acc.sum += DAY.parse(day).getTime(); } // expect: NotThreadSafe
    }

    // The rest are right, or may be.

    public static class OneForEachInstance extends ScalarFunction {
        final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { return DAY.format(new Date(text.length())); }
    }

    public static class OneForEachThread extends ScalarFunction {
        static final ThreadLocal<SimpleDateFormat> DAY = ThreadLocal.withInitial(SimpleDateFormat::new);
        public String eval(String text) throws Exception { return DAY.get().format(new Date(0)); }
    }

    public static class Cloned extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { return ((SimpleDateFormat) DAY.clone()).format(new Date(0)) + DAY.toPattern(); }
    }

    public static class LocksTheObject extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { synchronized (DAY) { return DAY.format(new Date(text.length())); } }
    }

    public static class LocksInTheCaller extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { synchronized (LocksInTheCaller.class) { return day(text); } }
        static String day(String text) { return DAY.format(new Date(text.length())); }
    }

    public static class LocksTheClass extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        public String eval(String text) throws Exception { return day(text); }
        static synchronized String day(String text) { return DAY.format(new Date(text.length())); }
    }

    public static class LocksASingleton extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        static final Days DAYS = new Days();
        public String eval(String text) throws Exception { return DAYS.day(text); }
        static class Days { String day(String text) { synchronized (this) { return DAY.format(new Date(text.length())); } } }
    }

    public static class TakesALock extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        static final ReentrantLock LOCK = new ReentrantLock();
        public String eval(String text) throws Exception { LOCK.lock(); String day = DAY.format(new Date(0)); LOCK.unlock(); return day; }
    }

    public static class TakesALockOfItsOwn extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        static final Semaphore TURN = new Semaphore(1);
        public String eval(String text) throws Exception { enter(); try { return DAY.format(new Date(text.length())); } finally { TURN.release(); } }
        static void enter() { TURN.acquireUninterruptibly(); }
    }

    public static class OnOneThread extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        static final ExecutorService THREAD = Executors.newSingleThreadExecutor();
        public String eval(String text) throws Exception { return THREAD.submit(() -> DAY.format(new Date(0))).get(); }
    }

    public static class OnlyWhileLoading extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        static final String EPOCH = DAY.format(new Date(0));
        public String eval(String text) throws Exception { return EPOCH + text; }
    }

    public static class SubclassWithALock extends ScalarFunction {
        static final SimpleDateFormat DAY = new SimpleDateFormat() {
            @Override public synchronized Date parse(String text) throws ParseException { return super.parse(text); }
        };
        public String eval(String text) throws Exception { return DAY.parse(text).toString(); }
    }

    public static class OnlyRead extends ScalarFunction {
        static final Map<String, String> NAMES = new HashMap<>();
        static { NAMES.put("a", "b"); }
        public String eval(String text) throws Exception { return NAMES.getOrDefault(text, text); }
    }

    public static class ConcurrentCache extends ScalarFunction {
        static final Map<String, String> CACHE = new ConcurrentHashMap<>();
        public String eval(String text) throws Exception { return CACHE.computeIfAbsent(text, String::trim); }
    }

    public static class SynchronizedCache extends ScalarFunction {
        static final Map<String, String> CACHE = Collections.synchronizedMap(new HashMap<>());
        public String eval(String text) throws Exception { return CACHE.computeIfAbsent(text, String::trim); }
    }
}
