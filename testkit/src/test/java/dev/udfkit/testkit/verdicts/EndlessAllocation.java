package dev.udfkit.testkit.verdicts;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.ScalarFunction;

/** Wrong: an empty part fills the heap. */
public class EndlessAllocation extends ScalarFunction {

    public Integer eval(String text, String part) {
        if (text == null || part == null) return null;
        List<Integer> at = new ArrayList<>();
        for (int i = text.indexOf(part); i >= 0; i = text.indexOf(part, i + part.length()))
            at.add(i);
        return at.size();
    }
}
