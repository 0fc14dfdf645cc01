package dev.udfkit.examples.runner;

import java.util.Iterator;
import java.util.List;
import org.apache.flink.types.Row;

/** Where an example shows what it does. */
public interface Report {
    /** Shows a statement or a remark. */
    void text(String text);

    /** Shows the result of the last statement, reading {@code rows} to their end. */
    void changelog(List<String> columns, Iterator<Row> rows);
}
