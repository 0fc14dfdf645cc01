package variants;

import java.util.Collection;
import java.util.List;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;

public class Methods {
    public static class PrivateOverload extends ScalarFunction {
        public String eval(String text) { return eval(text, 1); }
        private String eval(String text, Integer times) { return text; } // expect: MethodModifiers
    }

    public static class StaticScalar extends ScalarFunction {
        public static String eval(String text) { return text; }
    }

    public static class StaticTable extends TableFunction<String> {
        public static void eval(String text) {} // expect: MethodModifiers
    }

    public static class VoidScalar extends ScalarFunction {
        public void eval(String text) {} // expect: WrongSignature
    }

    public static class ReturningTable extends TableFunction<String> {
        public String eval(String text) { return text; } // expect: WrongSignature
    }

    public abstract static class AbstractEval extends ScalarFunction {
        public abstract String eval(String text); // expect: MethodModifiers
    }

    public static class ImplementsEval extends AbstractEval {
        @Override public String eval(String text) { return text; }
    }

    /** A base that its author forgot to make abstract. */
    static class ConcreteBase extends ScalarFunction {}

    public static class OnConcreteBase extends ConcreteBase {
        public String eval(String text) { return text; }
    }

    abstract static class HiddenBase extends ScalarFunction { // expect: ClassNotPublic
        public final List<String> eval(String text) { return List.of(text); }
    }

    public static class FinalMethodGetsNoBridge extends HiddenBase {}

    public static class ReturningAccumulate extends Sum {
        public Acc accumulate(Acc acc, Integer value) { return acc; } // expect: WrongSignature
    }

    public static class OtherAccumulator extends Sum {
        public void accumulate(StringBuilder acc, Integer value) {} // expect: WrongSignature
    }

    public static class EverythingAtOnce extends Sum {
        public void accumulate(Acc acc, Integer value) {}
        public void retract(Acc acc, Long value) {} // expect: RetractMismatch
        public Acc merge(Acc acc, Iterable<Acc> others) { return acc; } // expect: MergeMismatch
    }

    public static class PrimitiveRetract extends Sum {
        public void accumulate(Acc acc, Integer value) {}
        public void retract(Acc acc, long value) {}
    }

    public static class RetractNarrowsAny extends Sum {
        public void accumulate(Acc acc, @DataTypeHint(inputGroup = InputGroup.ANY) Object value) {}
        public void retract(Acc acc, org.apache.flink.types.Row value) {}
    }

    public static class RetractNarrowsAnyBesideAMismatch extends Sum {
        public void accumulate(Acc acc, @DataTypeHint(inputGroup = InputGroup.ANY) Object value, Long weight) {}
        public void retract(Acc acc, String value, Integer weight) {} // expect: RetractMismatch
    }

    public static class RetractOtherElements extends Sum {
        public void accumulate(Acc acc, List<Integer> values) {}
        public void retract(Acc acc, List<String> values) {} // expect: RetractMismatch
    }

    public static class MergeOtherElements extends Sum {
        public void accumulate(Acc acc, Integer value) {}
        public void merge(Acc acc, Iterable<Long> others) {} // expect: MergeMismatch
    }

    public static class HelpersThatLookAlike extends Sum {
        public void accumulate(Acc acc, Integer value) { retractOne(acc, -value); }
        public void retractOne(Acc acc, Integer value) { acc.sum -= value; }
        public void merge(Acc acc, Iterable<Acc> others) { others.forEach(other -> merge(acc, other)); }
        public void merge(Acc acc, Acc other) { acc.sum += other.sum; }
        public void resetAccumulator(Acc acc) { acc.sum = 0; }
    }

    public static class MisspeltMerge extends Sum {
        public void accumulate(Acc acc, Integer value) {}
        public void mergeAll(Acc acc, Iterable<Acc> others) {} // expect: NearMiss
    }

    public static class ConnectorLookup extends TableFunction<RowData> {
        public void eval(Object... keys) { collect(GenericRowData.of(keys)); }
    }

    static class WrappedLookup extends LookupFunction {
        @Override public Collection<RowData> lookup(RowData key) { return List.of(); }
    }

    public static class Prefix extends ScalarFunction {
        public Prefix(String prefix) {}
        public String eval(String text) { return text; }
    }

    static void use(TableEnvironment tables) {
        tables.createTemporaryFunction("by_instance", new Prefix("#"));
        tables.createTemporaryFunction("by_class", StaticScalar.class);
        Expressions.call(Prefix.class, "text"); // expect: NoUsableConstructor
        class Local extends ScalarFunction { // expect: ClassNotPublic
            public String eval(String text) { return text; }
        }
    }
}
