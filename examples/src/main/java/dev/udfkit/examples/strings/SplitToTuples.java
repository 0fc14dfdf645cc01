package dev.udfkit.examples.strings;

import dev.udfkit.sdk.UnaryTable;
import org.apache.flink.api.java.tuple.Tuple3;

/** Each field with its position and the number of fields. A tuple needs no type hint. */
public class SplitToTuples extends UnaryTable<String, Tuple3<String, Integer, Integer>> {
    @Override
    protected void apply(String text) {
        String[] fields = Split.fields(text);
        for (int i = 0; i < fields.length; i++) {
            collect(Tuple3.of(fields[i], i + 1, fields.length));
        }
    }
}
