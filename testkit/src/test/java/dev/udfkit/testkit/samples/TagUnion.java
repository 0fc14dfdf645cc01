package dev.udfkit.testkit.samples;

import java.util.HashSet;
import java.util.TreeSet;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * The distinct non-NULL tags, sorted and joined with commas. Broken on purpose: x = [], y = [a];
 * merge(x, y); accumulate(x, b); y now gives "a,b" instead of "a".
 */
public class TagUnion extends AggregateFunction<String, TagUnion.Acc> {
    public static class Acc {
        @DataTypeHint(value = "RAW", bridgedTo = HashSet.class)
        public HashSet<String> tags = new HashSet<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String tag) {
        if (tag != null) {
            acc.tags.add(tag);
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            if (acc.tags.isEmpty()) {
                acc.tags = other.tags;
            } else {
                acc.tags.addAll(other.tags);
            }
        }
    }

    @Override
    public String getValue(Acc acc) {
        return acc.tags.isEmpty() ? null : String.join(",", new TreeSet<>(acc.tags));
    }
}
