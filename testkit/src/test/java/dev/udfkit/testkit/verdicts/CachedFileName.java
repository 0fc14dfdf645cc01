package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** Right, given its cached file. */
public class CachedFileName extends ScalarFunction {
    private transient String name;

    @Override
    public void open(FunctionContext context) {
        name = context.getCachedFile("codes").getName();
    }

    public String eval(String prefix) {
        return prefix == null ? null : prefix + name;
    }
}
