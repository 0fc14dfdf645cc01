package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: a copy loses the prefix, behind answers that never repeat. */
public class NothingCompared extends ScalarFunction {
    private transient String prefix = "x";

    public String eval(String s) {
        return prefix + Math.random();
    }
}
