package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.AggregateFunction;

/** Right. On Flink 1.20, Kryo needs java.lang opened for the cell's constructor. */
public class OpaqueCount extends AggregateFunction<Long, OpaqueCount.State> {
    public static class Cell {
        public long value;

        protected Cell() {}
    }

    public static class State {
        @DataTypeHint(value = "RAW", bridgedTo = Cell.class)
        public Cell cell = new Cell();
    }

    @Override
    public State createAccumulator() {
        return new State();
    }

    public void accumulate(State state, Long row) {
        state.cell.value++;
    }

    @Override
    public Long getValue(State state) {
        return state.cell.value;
    }
}
