package dev.udfkit.testkit.verdicts;

import java.time.Instant;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

/** Right, though the planner folds its most extreme results into others. */
public class MillisToInstantFixed extends ScalarFunction {
    public @DataTypeHint("TIMESTAMP_LTZ(3)") Instant eval(Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }
}
