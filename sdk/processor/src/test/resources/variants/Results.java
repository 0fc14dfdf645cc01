package variants;

import java.util.List;
import java.util.Random;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

public class Results {
    @FunctionHint(output = @DataTypeHint("ROW<word STRING, size BIGINT>"))
    public abstract static class Words extends TableFunction<Row> {}

    public static class ShortRow extends Words {
        public void eval(String text) {
            Row row = new Row(1); // expect: ValueMismatch
            collect(row);
        }
    }

    public static class SetsOtherClass extends Words {
        public void eval(String text) { emit(text); }
        private void emit(String text) {
            Row row = new Row(2);
            row.setField(0, text);
            row.setField(1, text.length()); // expect: ValueMismatch
            collect(row);
        }
    }

    public static class UnknownName extends Words {
        public void eval(String text) {
            Row row = Row.withNames();
            row.setField("wrod", text); // expect: ValueMismatch
            collect(row);
        }
    }

    public static class WideRow extends Words {
        public void eval(String text) {
            Row row = new Row(8);
            row.setField(0, text);
            collect(row);
        }
    }

    public static class PromotedOrUnknown extends Words {
        public void eval(String text) {
            Object word = text;
            Number size = 1L;
            collect(Row.of(word, text.isEmpty() ? 0 : 1L));
            collect(Row.of(text.isEmpty() ? null : text, size));
        }
    }

    @FunctionHint(output = @DataTypeHint(value = "ROW<word STRING>", bridgedTo = RowData.class))
    public static class ExternalInInternal extends TableFunction<RowData> {
        public void eval(String text) {
            collect(GenericRowData.of(StringData.fromString(text)));
            collect(GenericRowData.of(text)); // expect: ValueMismatch
        }
    }

    public static class ReturnsShortRow extends ScalarFunction {
        public @DataTypeHint("ROW<a STRING, b ROW<c INT, d INT>>") Row eval(String text) {
            return Row.of(text, Row.of(1)); // expect: ValueMismatch
        }
    }

    public static class DefensiveNull extends ScalarFunction {
        public @DataTypeHint("STRING NOT NULL") String eval(@DataTypeHint("STRING NOT NULL") String text) {
            if (text == null) { return null; }
            return text;
        }
    }

    public static class NarrowedConstant extends ScalarFunction {
        public Byte eval(Integer value) { return 1; }
    }

    public static class Clock extends ScalarFunction {
        public Long eval(Integer since) {
            long now = now();
            return now - since;
        }
        private long now() { return System.currentTimeMillis(); } // expect: Nondeterministic
    }

    public static class Sample extends ScalarFunction {
        private final Random random = new Random();
        public Boolean eval() { return random.nextDouble() < 0.5; } // expect: Nondeterministic
    }

    public static class SeededByArgument extends ScalarFunction {
        public Integer eval(Integer seed) { return new Random(seed).nextInt(); }
    }

    public static class OnlyTimesItself extends ScalarFunction {
        private long spent;
        public String eval(String text) {
            long start = System.nanoTime();
            String result = text.trim();
            spent += System.nanoTime() - start;
            return result;
        }
    }

    public static class Rethrows extends TableFunction<String> {
        public void eval(String text) {
            try { collect(text); } catch (Exception e) { fail(e); }
            try { collect(String.valueOf(Long.parseLong(text))); } catch (NumberFormatException e) { return; }
        }
        private static void fail(Exception cause) { throw new IllegalStateException(cause); }
    }

    public static class SwallowsInHelper extends TableFunction<String> {
        public void eval(String text) {
            try { emit(text); } catch (RuntimeException | Error e) { return; } // expect: SwallowedException
        }
        private void emit(String text) { List.of(text).forEach(this::collect); }
    }
}
