package variants;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.AggregateFunction;

public class States {
    public static class Mean {
        public long sum;
        public long rows;
        public int scale;
        public transient long extra;

        void include(long value) { sum += value; rows++; }
    }

    public abstract static class Averaging extends AggregateFunction<Long, Mean> {
        @Override public Mean createAccumulator() { return new Mean(); }
        @Override public Long getValue(Mean acc) { return acc.rows == 0 ? null : acc.scale * acc.sum / acc.rows + acc.extra; }
    }

    public static class RetractSkipsRows extends Averaging {
        public void accumulate(Mean acc, Integer value) { acc.include(value); }
        public void retract(Mean acc, Integer value) { acc.sum -= value; } // expect: SkippedField
    }

    public static class RetractKeepsSetting extends Averaging {
        public void accumulate(Mean acc, Integer value, Integer scale) { acc.include(value); acc.scale = scale; }
        public void retract(Mean acc, Integer value, Integer scale) { undo(acc, value); }
        private static void undo(Mean mean, long value) { mean.sum -= value; mean.rows--; }
    }

    public static class RetractRefuses extends Averaging {
        public void accumulate(Mean acc, Integer value) { acc.include(value); }
        public void retract(Mean acc, Integer value) { throw new UnsupportedOperationException(); }
    }

    public static class MergeBackwards extends Averaging {
        public void accumulate(Mean acc, Integer value) { acc.include(value); }
        public void merge(Mean acc, Iterable<Mean> others) { // expect: SkippedField
            for (Mean other : others) {
                other.sum += acc.sum; // expect: MergeChangesOther
                acc.rows += other.rows;
            }
        }
    }

    public static class TransientState extends Averaging {
        public void accumulate(Mean acc, Integer value) {
            acc.extra += value; // expect: StateOutsideAccumulator
        }
    }

    public static class SeenInFunction extends Averaging {
        private final java.util.Set<Integer> seen = new java.util.HashSet<>();
        public void accumulate(Mean acc, Integer value) {
            if (seen.add(value)) { acc.rows++; } // expect: StateOutsideAccumulator
        }
    }

    public static class CountsCallsOnly extends Averaging {
        private long calls;
        public void accumulate(Mean acc, Integer value) {
            if (acc == null) { acc = new Mean(); }
            calls++;
            acc.include(value);
        }
    }

    public static class Lists {
        private List<Integer> added = new ArrayList<>();
        private List<Integer> removed = new ArrayList<>();

        public List<Integer> getAdded() { return added; }
        public void setAdded(List<Integer> added) { this.added = added; }
        public List<Integer> getRemoved() { return removed; }
        public void setRemoved(List<Integer> removed) { this.removed = removed; }
    }

    public abstract static class Listing extends AggregateFunction<Integer, Lists> {
        @Override public Lists createAccumulator() { return new Lists(); }
        public void accumulate(Lists acc, Integer value) { acc.getAdded().add(value); }
    }

    public static class RetractKeepsOwnList extends Listing {
        public void retract(Lists acc, Integer value) { acc.getRemoved().add(value); }
        @Override public Integer getValue(Lists acc) {
            acc.getAdded().sort(null);
            return acc.getAdded().size() - acc.getRemoved().size();
        }
    }

    public static class ConsumesWhileReading extends Listing {
        @Override public Integer getValue(Lists acc) {
            return acc.getAdded().isEmpty() ? null : acc.getAdded().remove(0); // expect: WriteWhileEmitting
        }
    }

    public static class Pair {
        public long sum;
        public long count;

        public Pair() {}
        public Pair(long s, long c) { sum = s; count = c; } // expect: SwappedFields
    }

    /** Flink passes the fields in the order of their names to any constructor that fits. */
    public static class ConvenienceConstructor extends AggregateFunction<String, Pair> {
        @Override public Pair createAccumulator() { return new Pair(); }
        @Override public String getValue(Pair acc) { return acc.sum + "/" + acc.count; }
        public void accumulate(Pair acc, Integer value) { acc.sum += value; acc.count++; }
    }

    public record Frozen(long sum) {}

    public static class RecordAccumulator extends AggregateFunction<Long, Frozen> { // expect: ImmutableAccumulator
        @Override public Frozen createAccumulator() { return new Frozen(0); }
        @Override public Long getValue(Frozen acc) { return acc.sum(); }
        public void accumulate(Frozen acc, Integer value) {}
    }

    public static class Sorted {
        public @DataTypeHint("MAP<INT, INT>") TreeMap<Integer, Integer> counts = new TreeMap<>();
    }

    public static class HintedTreeMap extends AggregateFunction<Integer, Sorted> { // expect: HintMismatch
        @Override public Sorted createAccumulator() { return new Sorted(); }
        @Override public Integer getValue(Sorted acc) { return acc.counts.size(); }
        public void accumulate(Sorted acc, Integer value) { acc.counts.put(value, 1); }
    }
}
