package variants;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;

public class Conversions {
    public static class Point {
        public int x;
    }

    public static class NullableToPrimitive extends ScalarFunction {
        public Integer eval(@DataTypeHint("INT") int value) { return value; } // expect: HintMismatch
    }

    public static class NotNullToPrimitive extends ScalarFunction {
        public Integer eval(@DataTypeHint("INT NOT NULL") int value) { return value; }
    }

    public static class OtherElements extends ScalarFunction {
        public @DataTypeHint("ARRAY<INT>") List<String> eval(String text) { return List.of(text); } // expect: HintMismatch
    }

    public static class ConcreteListResult extends ScalarFunction {
        public @DataTypeHint("ARRAY<STRING>") ArrayList<String> eval(String text) { return new ArrayList<>(); }
    }

    public static class ConcreteListArgument extends ScalarFunction {
        public Integer eval(@DataTypeHint("ARRAY<INT>") ArrayList<Integer> values) { return 0; } // expect: HintMismatch
    }

    @FunctionHint(output = @DataTypeHint("ARRAY<STRING>"))
    public static class UnbridgedList extends TableFunction<List<String>> { // expect: HintMismatch
        public void eval(String text) { collect(List.of(text)); }
    }

    @FunctionHint(output = @DataTypeHint("ROW<x INT>"))
    public static class RowForClass extends TableFunction<Point> { // expect: HintMismatch
        public void eval(String text) { collect(new Point()); }
    }

    @FunctionHint(output = @DataTypeHint("ROW<x INT>"))
    public static class UnbridgedRowData extends TableFunction<RowData> { // expect: HintMismatch
        public void eval(String text) { collect(GenericRowData.of(1)); }
    }

    @FunctionHint(output = @DataTypeHint("INT"))
    public static class NarrowerResult extends Sum { // expect: HintMismatch
        public void accumulate(Acc acc, Integer value) {}
    }

    public static class Labelled {
        public @DataTypeHint("INT") String label = "one";
    }

    public static class FieldHint extends ScalarFunction {
        public Labelled eval(String text) { return new Labelled(); } // expect: HintMismatch
    }

    public static class WithZone extends ScalarFunction {
        public OffsetDateTime eval(String text) { return OffsetDateTime.MIN; } // expect: NoSqlType
    }

    public static class Chain {
        public List<Chain> next; // expect: InvalidStructuredType
    }

    public static class Cyclic extends ScalarFunction {
        public Chain eval(String text) { return new Chain(); }
    }

    public static class Growing<T> {
        public Growing<List<T>> next; // expect: InvalidStructuredType
    }

    public static class EverGrowing extends ScalarFunction {
        public Growing<String> eval(String text) { return new Growing<>(); }
    }

    public record Word(String text, @DataTypeHint("DECIMAL(5, 2)") BigDecimal weight) {}

    public static class ReturnsRecord extends ScalarFunction {
        public Word eval(String text) { return new Word(text, BigDecimal.ONE); }
    }

    public static class NestedTuples extends ScalarFunction {
        public Tuple2<Tuple2<String, Long>, Integer> eval(String text) { return Tuple2.of(Tuple2.of(text, 1L), 1); }
    }

    public static class NoScale extends ScalarFunction {
        public @DataTypeHint("DECIMAL(12)") BigDecimal eval(String text) { return new BigDecimal("0.25"); } // expect: RoundedDecimal
    }

    public static class OwnTypes extends ScalarFunction {
        public String eval(int value) { return "text"; }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder().typedArguments(DataTypes.INT().notNull().bridgedTo(int.class)) // expect: TypeInferenceMismatch
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BIGINT())).build();
        }
    }
}
