package com.acme;

import org.apache.flink.table.functions.ScalarFunction;

public class Initial extends ScalarFunction {
    public Integer eval(String text) {
        return Text.first(text);
    }
}
