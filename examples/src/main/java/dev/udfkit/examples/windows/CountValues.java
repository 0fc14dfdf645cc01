package dev.udfkit.examples.windows;

import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.Retractable;
import dev.udfkit.sdk.UnaryAggregate;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.annotation.InputGroup;

/** Counts the values that are not NULL, of any type, as {@code COUNT(a)} does. */
@FunctionHint(input = @DataTypeHint(inputGroup = InputGroup.ANY))
public class CountValues extends UnaryAggregate<Object, CountValues.Tally, Long>
        implements Retractable<Object, CountValues.Tally>, Mergeable<CountValues.Tally> {

    /** What Flink keeps for each group or window. */
    public static class Tally {
        public long count;
    }

    @Override
    public Tally createAccumulator() {
        return new Tally();
    }

    @Override
    public void add(Tally tally, Object value) {
        tally.count++;
    }

    @Override
    public void remove(Tally tally, Object value) {
        tally.count--;
    }

    @Override
    public void combine(Tally tally, Tally other) {
        tally.count += other.count;
    }

    @Override
    public Long getValue(Tally tally) {
        return tally.count;
    }
}
