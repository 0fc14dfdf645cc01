package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.ScalarFunction;

/** Wrong on NULL. */
public class Shout extends ScalarFunction {
    public String eval(String text) {
        return text.strip() + "!";
    }
}
