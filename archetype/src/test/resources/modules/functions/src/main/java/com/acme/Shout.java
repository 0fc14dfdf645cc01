package com.acme;

import org.apache.flink.table.functions.ScalarFunction;

public class Shout extends ScalarFunction {
    public String eval(String text) {
        return text.concat("!");
    }
}
