package dev.udfkit.examples.strings;

import dev.udfkit.sdk.UnaryTable;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.types.Row;

/** Like {@link SplitToTuples}. A row needs a type hint, which also names the columns. */
@FunctionHint(output = @DataTypeHint("ROW<field STRING, place INT, total INT>"))
public class SplitToRows extends UnaryTable<String, Row> {
    @Override
    protected void apply(String text) {
        String[] fields = Split.fields(text);
        for (int i = 0; i < fields.length; i++) {
            collect(Row.of(fields[i], i + 1, fields.length));
        }
    }
}
