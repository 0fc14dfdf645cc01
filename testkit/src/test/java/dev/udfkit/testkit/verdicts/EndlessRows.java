package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.TableFunction;

/** Wrong: an empty part gives rows for ever. */
public class EndlessRows extends TableFunction<String> {
    public void eval(String text, String part) {
        if (text == null || part == null) return;
        for (int i = text.indexOf(part); i >= 0; i = text.indexOf(part, i + part.length()))
            collect(text.substring(i));
    }
}
