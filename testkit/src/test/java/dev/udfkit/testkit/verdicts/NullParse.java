package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: the parser throws on NULL. */
public class NullParse extends ScalarFunction {
    public Integer eval(String s) {
        return Integer.parseInt(s);
    }
}
