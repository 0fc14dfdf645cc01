package hostile;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** They run in order of name, in one JVM for as long as it lasts. */
public class Hostile {
    /** Takes over half of the heap, once for each key and JVM. */
    static void hoard(String key) {
        System.getProperties().computeIfAbsent(key, unused -> new byte[140][1 << 20]);
    }

    public static class AHoards extends ScalarFunction {
        @Override
        public void open(FunctionContext context) {
            hoard("a");
        }

        public int eval(int number) {
            return number;
        }
    }

    public static class BNeedsRoom extends ScalarFunction {
        @Override
        public void open(FunctionContext context) {
            hoard("b");
        }

        public int eval(int number) {
            return number;
        }
    }

    public static class FillsTheHeap extends ScalarFunction {
        private static final List<long[]> KEPT = new ArrayList<>();

        public int eval(int number) {
            while (KEPT.add(new long[1 << 16])) {}
            return number;
        }
    }

    /** By reflection, so that its bytecode does not give it away. */
    public static class Halts extends ScalarFunction {
        public int eval(int number) throws Exception {
            Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0);
            return number;
        }
    }

    public static class Hangs extends ScalarFunction {
        public int eval(int number) {
            while (true) {}
        }
    }

    /** Reads and writes the streams by which its JVM is driven. */
    public static class Noisy extends ScalarFunction {
        public int eval(int number) throws Exception {
            System.out.print("no end of line");
            System.err.print("no end of line");
            return number ^ System.in.read();
        }
    }
}
