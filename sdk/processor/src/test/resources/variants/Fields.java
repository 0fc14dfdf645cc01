package variants;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.flink.table.functions.ScalarFunction;

public class Fields {
    public abstract static class Echo extends ScalarFunction {
        public String eval(String text) { return text; }
    }

    public static class Helper {}

    public static class PlainObject extends Echo {
        private final Helper helper = new Helper(); // expect: NotSerializable
    }

    public static class Lambda extends Echo {
        private final UnaryOperator<String> step = String::trim; // expect: NotSerializable
    }

    public static class SetInConstructor extends Echo {
        private final DateTimeFormatter format; // expect: NotSerializable
        public SetInConstructor() { format = DateTimeFormatter.ofPattern("yyyy"); }
    }

    public static class Encoding extends Echo {
        private final Charset charset = StandardCharsets.UTF_8; // expect: NotSerializable
    }

    public static class Settings implements java.io.Serializable {
        private final Helper helper = new Helper();
    }

    public static class SerializableOutside extends Echo {
        private final Settings settings = new Settings(); // expect: NotSerializable
    }

    public static class Digest extends Echo {
        private final java.security.MessageDigest digest; // expect: NotSerializable
        public Digest() {
            try { digest = java.security.MessageDigest.getInstance("MD5"); } catch (Exception e) { throw new IllegalStateException(e); }
        }
    }

    public static class SetByOneConstructor extends Echo {
        private Helper helper;
        public SetByOneConstructor() {}
        SetByOneConstructor(int forTests) { helper = new Helper(); }
    }

    public static class SerializableBehindInterface extends Echo {
        private final Map<String, String> names = new HashMap<>();
        private final List<String> words = List.of("a");
        private final Pattern blanks = Pattern.compile(" ");
        private Helper absent = null;
    }

    public static class NeverSet extends ScalarFunction {
        private transient Pattern blanks; // expect: TransientFieldNull
        public String eval(String text) { return blanks.matcher(text).replaceAll("_"); }
    }

    public static class SetLazily extends ScalarFunction {
        private transient Pattern blanks = Pattern.compile(" ");
        public String eval(String text) {
            if (blanks == null) { blanks = Pattern.compile(" "); }
            return blanks.matcher(text).replaceAll("_");
        }
    }

    public static class UsedOnlyWhilePlanning extends Echo {
        private final transient List<String> modes = List.of("fixed");
        @Override public boolean isDeterministic() { return modes.contains("fixed"); }
    }

    public static class TransientConstant extends ScalarFunction {
        private final transient int limit = 3;
        public Integer eval(Integer value) { return Math.min(value, limit); }
    }
}
