package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.function.Definition;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.annotation.CheckReturnValue;

/** Checks a table aggregate function. */
@CheckReturnValue
public final class TableAggregateAssert extends AggregatingAssert<TableAggregateAssert> {
    TableAggregateAssert(Definition definition) {
        super(definition);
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
        return new ExpectedRows(expectation -> check(changes, expectation));
    }
}
