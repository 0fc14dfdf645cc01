package copied;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** They run in order of name. */
public class Copied {
    public static class ALeavesAFile extends ScalarFunction {
        @Override
        public void open(FunctionContext context) throws IOException {
            Files.writeString(Path.of("lock"), "");
        }

        public int eval(int number) {
            return number;
        }
    }

    public static class BNeedsItGone extends ScalarFunction {
        public int eval(int number) {
            return Files.exists(Path.of("lock")) ? number / 0 : number;
        }
    }

    /** Only the search for inputs finds its crash. */
    public static class Versioned extends ScalarFunction {
        static final String VERSION = Versioned.class.getPackage().getImplementationVersion().trim();

        public String eval(long number) {
            return number + 777_001L == 5_000_123L ? VERSION.substring(9) : "n" + number;
        }
    }

    public static class LargeTable extends ScalarFunction {
        static final byte[] TABLE = new byte[200_000_000];

        static {
            for (int i = 0; i < TABLE.length; i++) {
                TABLE[i] = (byte) (i * 31);
            }
        }

        public int eval(int key) {
            return TABLE[Math.floorMod(key, TABLE.length)];
        }
    }
}
