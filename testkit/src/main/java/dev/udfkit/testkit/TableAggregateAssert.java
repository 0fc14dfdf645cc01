package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.example.AggregateExample;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.function.Subject;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CheckReturnValue;

/** Checks a table aggregate function. */
@CheckReturnValue
public final class TableAggregateAssert extends AggregatingAssert<TableAggregateAssert> {
    private final Supplier<? extends UserDefinedFunction> function;

    TableAggregateAssert(Supplier<? extends UserDefinedFunction> function) {
        this.function = function;
    }

    /**
     * Starts an example with the changes to one group. It ends with the group's final rows, in any
     * order.
     */
    public ExpectedRows given(Change... changes) {
        return given(Arrays.asList(changes));
    }

    /**
     * Starts an example with the changes to one group. It ends with the group's final rows, in any
     * order.
     */
    public ExpectedRows given(List<Change> changes) {
        return new ExpectedRows(
                rows -> new AggregateExample(subject(), Change.changelog(changes)).emits(rows));
    }

    @Override
    Subject<?> subject() {
        return new SqlSubject(function, settings);
    }

    @Override
    TableAggregateAssert self() {
        return this;
    }
}
