// flink: 2
package variants;

import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.types.Row;

public class OnFlink2 {
    public static class KeywordAsField extends ScalarFunction {
        public @DataTypeHint("ROW<variant INT>") Row eval(Integer value) { return Row.of(value); } // expect: InvalidTypeString
    }

    public static class Inner {
        public MapView<String, Long> seen = new MapView<>();
    }

    public static class DeepView extends AggregateFunction<Long, Tuple2<Inner, Long>> {
        @Override public Tuple2<Inner, Long> createAccumulator() { return Tuple2.of(new Inner(), 0L); }
        @Override public Long getValue(Tuple2<Inner, Long> acc) { return acc.f1; }
        public void accumulate(Tuple2<Inner, Long> acc, String value) {}
    }

    public static class Seen {
        public long rows;
    }

    public static class StateWithoutKey extends ProcessTableFunction<Long> {
        public void eval(@StateHint Seen seen, @ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) Row input) {} // expect: ProcessTableRule
    }

    public static class ViewInsideState extends ProcessTableFunction<Long> {
        public void eval(@StateHint Inner inner, @ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input) {} // expect: MisplacedDataView
    }

    public static class TimerWithoutState extends ProcessTableFunction<Long> {
        public void eval(@StateHint Seen seen, @ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input) {}
        public void onTimer(OnTimerContext context) {} // expect: ProcessTableRule
    }

    public static class MisspeltTimer extends ProcessTableFunction<Long> {
        public void eval(@ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input) {}
        public void ontimer(OnTimerContext context) {} // expect: NearMiss
    }

    public static class ReservedName extends ProcessTableFunction<Long> {
        public void eval(@ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input, String uid) {} // expect: ProcessTableRule
    }

    public static class PrivateOverload extends ProcessTableFunction<Long> {
        public void eval(@ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input) { eval(1L); }
        private void eval(long value) { collect(value); }
    }
}
