package dev.udfkit.testkit.samples;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

/** The non-NULL values in arrival order, joined with "|". */
public class JoinedText extends AggregateFunction<String, JoinedText.Acc> {
    public static class Acc {
        public List<String> parts = new ArrayList<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String part) {
        if (part != null) {
            acc.parts.add(part);
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.parts.addAll(other.parts);
        }
    }

    @Override
    public String getValue(Acc acc) {
        return acc.parts.isEmpty() ? null : String.join("|", acc.parts);
    }
}
