package dev.udfkit.testkit.verdicts;

import java.time.LocalTime;
import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: the class stands for TIME(9), which no query can pass. */
public class HourOf extends ScalarFunction {
    public Integer eval(LocalTime t) {
        return t == null ? null : t.getHour();
    }
}
