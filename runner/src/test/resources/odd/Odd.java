package odd;

import library.Library;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** Functions that the laws alone would misjudge. */
public class Odd {
    public static class CallsLibrary extends ScalarFunction {
        public int eval(String text) {
            return Library.lengthOf(text);
        }
    }

    public static class ExtendsLibrary extends Library {
        public int eval(String text) {
            return text == null ? 0 : text.length();
        }
    }

    public static class NeedsArguments extends ScalarFunction {
        public NeedsArguments(int unused) {}

        public int eval(int number) {
            return number;
        }
    }

    public class Inner extends ScalarFunction {
        public int eval(int number) {
            return number;
        }
    }

    public static class NeedsParameter extends ScalarFunction {
        private int rate;

        @Override
        public void open(FunctionContext context) {
            rate = Integer.parseInt(context.getJobParameter("rate", null));
        }

        public int eval(int number) {
            return number ^ rate;
        }
    }

    public static class NeedsVariable extends ScalarFunction {
        private static final int RATE = System.getenv("ODD_RATE").length();

        public int eval(int number) {
            return number ^ RATE;
        }
    }

    public static class NeverOpens extends ScalarFunction {
        @Override
        public void open(FunctionContext context) {
            Integer.parseInt("one");
        }

        public int eval(int number) {
            return number;
        }
    }

    public static class Base extends ScalarFunction {}

    public static class Derived extends Base {
        public int eval(int number) {
            return number;
        }
    }

    public static final ScalarFunction ANONYMOUS = new ScalarFunction() {};

    public static class TakesRaw extends ScalarFunction {
        public boolean eval(@DataTypeHint(value = "RAW", bridgedTo = Thread.class) Thread thread) {
            return thread == null;
        }
    }

    /** Obeys the laws, since to them it has no retract. */
    public static class WrongRetract extends AggregateFunction<Long, long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        public void accumulate(long[] sum, Integer value) {
            sum[0] += value == null ? 0 : value;
        }

        public void retract(long[] sum, String value) {}

        @Override
        public Long getValue(long[] sum) {
            return sum[0];
        }
    }

    public static class TakesNoNull extends ScalarFunction {
        public int eval(String text) {
            return text.length();
        }
    }

    public static class Markup extends ScalarFunction {
        public int eval(int number) {
            throw new NullPointerException("<img src=x onerror=alert(1)> ]]> \0 \033[31m \ud800");
        }
    }
}
