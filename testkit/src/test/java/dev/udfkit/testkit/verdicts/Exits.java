package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: NULL ends the JVM. */
public class Exits extends ScalarFunction {
    public Integer eval(Integer v) {
        if (v == null) System.exit(0);
        return v;
    }
}
