// verdict: ok
// why: TIMESTAMP_LTZ converts to Long as well as to Instant
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintTimestampAsLong extends ScalarFunction {
    public Long eval(@DataTypeHint("TIMESTAMP_LTZ(3)") Long millis) {
        return millis;
    }
}
