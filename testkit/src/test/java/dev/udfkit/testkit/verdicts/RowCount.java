package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.types.Row;

/** Right: it counts anything, and retracts ROW values. */
public class RowCount extends AggregateFunction<Long, RowCount.Count> {
    public static class Count {
        public long rows;
    }

    @Override
    public Count createAccumulator() {
        return new Count();
    }

    public void accumulate(Count count, @DataTypeHint(inputGroup = InputGroup.ANY) Object row) {
        count.rows++;
    }

    public void retract(Count count, Row row) {
        count.rows--;
    }

    @Override
    public Long getValue(Count count) {
        return count.rows;
    }
}
