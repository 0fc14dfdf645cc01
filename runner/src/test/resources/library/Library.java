package library;

import org.apache.flink.table.functions.ScalarFunction;

public abstract class Library extends ScalarFunction {
    public static int lengthOf(String text) {
        return text == null ? 0 : text.length();
    }
}
