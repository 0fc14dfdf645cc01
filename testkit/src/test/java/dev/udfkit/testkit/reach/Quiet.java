package dev.udfkit.testkit.reach;

import dev.udfkit.testkit.fixtures.Unusual;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.junit.jupiter.api.Test;

/** Functions that say little, by design or because the inputs never reach their main path. */
public final class Quiet {
    private Quiet() {}

    public static class Version extends ScalarFunction {
        public String eval() {
            return "v" + Runtime.version().feature();
        }
    }

    public static class Redacted extends ScalarFunction {
        public String eval(String secret) {
            return secret == null ? null : "***";
        }
    }

    public static class Masked extends ScalarFunction {
        private final String mask = "*".repeat(8);

        public String eval(String secret) {
            return secret == null ? null : mask;
        }
    }

    public static class IsMissing extends ScalarFunction {
        public boolean eval(String text) {
            return Objects.isNull(text);
        }
    }

    public static class OnlyCounts extends TableFunction<String> {
        public long letters;

        public void eval(String text) {
            letters += text == null ? 0 : text.length();
        }
    }

    public static class IsSigned extends ScalarFunction {
        public Boolean eval(String text) {
            return text == null ? null : Unusual.isSigned(text);
        }
    }

    public static class SignedParts extends TableFunction<String> {
        public void eval(String text) {
            if (text != null && Unusual.isSigned(text)) {
                collect(text);
            }
        }
    }

    /** Its answers differ, though it only ever hands its argument back. */
    public static class WithoutSignature extends ScalarFunction {
        public String eval(String text) {
            if (text == null || !Unusual.isSigned(text)) {
                return text;
            }
            return text.substring(0, text.length() - 36);
        }
    }

    public static class MarksSigned extends ScalarFunction {
        public String eval(String text) {
            if (text != null && Unusual.isSigned(text)) {
                return "signed";
            }
            return text + ".";
        }
    }

    /** Its helper loads only once in a JVM, as a native library does. Large numbers crash it. */
    public static class LoadsOnce extends ScalarFunction {
        public static class Library {
            static {
                if (Library.class.getClassLoader() != Test.class.getClassLoader()) {
                    throw new UnsatisfiedLinkError("already loaded in another class loader");
                }
            }

            static int half(int number) {
                return List.of(number / 2).get(number >= 0 ? number >> 24 : 0);
            }
        }

        public int eval(int number) {
            return Library.half(number);
        }
    }

    /** A test fills its table. */
    public static class FromStaticTable extends ScalarFunction {
        public static final Map<String, String> TABLE = new ConcurrentHashMap<>();

        public String eval(String key) {
            if (key == null || !TABLE.containsKey(key)) {
                return key;
            }
            return TABLE.get(key);
        }
    }
}
