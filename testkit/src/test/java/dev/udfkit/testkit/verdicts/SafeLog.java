package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.ScalarFunction;

/** Right, though the planner reads some FLOAT literals as others. */
public class SafeLog extends ScalarFunction {
    public Double eval(Double x, float f) {
        return x == null ? null : Math.log(x) / f;
    }
}
