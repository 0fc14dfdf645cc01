// flink: 1
package variants;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

public class OnFlink1 {
    public static class LegacyResultType extends TableFunction<Row> {
        public void eval(String text) { collect(Row.of(text)); }
        @Override public TypeInformation<Row> getResultType() { return Types.ROW(Types.STRING); }
    }

    public static class LaterKeywordAsField extends ScalarFunction {
        public @DataTypeHint("ROW<variant INT>") Row eval(Integer value) { return Row.of(value); }
    }

    public static class LaterType extends ScalarFunction {
        public @DataTypeHint("VARIANT") Object eval(Integer value) { return null; } // expect: InvalidTypeString
    }

    public static class Inner {
        public MapView<String, Long> seen = new MapView<>();
    }

    public static class DeepView extends AggregateFunction<Long, Tuple2<Inner, Long>> { // expect: MisplacedDataView
        @Override public Tuple2<Inner, Long> createAccumulator() { return Tuple2.of(new Inner(), 0L); }
        @Override public Long getValue(Tuple2<Inner, Long> acc) { return acc.f1; }
        public void accumulate(Tuple2<Inner, Long> acc, String value) {}
    }
}
