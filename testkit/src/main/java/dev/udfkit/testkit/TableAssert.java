package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.check.Expectation;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.List;
import java.util.function.Function;

/** Checks a table function, synchronous or not. */
public final class TableAssert extends CallAssert<TableAssert, TableAssert.Example> {
    TableAssert(Definition definition) {
        super(definition);
    }

    @Override
    Example example(List<Change> call) {
        return new Example(example -> check(call, example));
    }

    /** An example that still needs its expected rows, in the order of their emission. */
    public static final class Example extends ExpectedRows {
        private Example(Function<Expectation, Result> check) {
            super(check);
        }
    }
}
