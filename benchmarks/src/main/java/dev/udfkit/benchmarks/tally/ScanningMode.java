package dev.udfkit.benchmarks.tally;

import java.util.Map;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** The mode as it is usually written: counts in a view, which each result scans. */
public class ScanningMode extends AggregateFunction<String, ScanningMode.Counts> {
    /** How often each value occurs. */
    public static class Counts {
        public MapView<String, Long> byValue = new MapView<>();
    }

    @Override
    public Counts createAccumulator() {
        return new Counts();
    }

    public void accumulate(Counts counts, String value) throws Exception {
        change(counts, value, 1);
    }

    public void retract(Counts counts, String value) throws Exception {
        change(counts, value, -1);
    }

    @Override
    public @Nullable String getValue(Counts counts) {
        String mode = null;
        long most = 0;
        try {
            for (Map.Entry<String, Long> entry : counts.byValue.entries()) {
                long count = entry.getValue();
                if (count > most
                        || (count == most && mode != null && entry.getKey().compareTo(mode) < 0)) {
                    mode = entry.getKey();
                    most = count;
                }
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return mode;
    }

    private static void change(Counts counts, String value, int by) throws Exception {
        Long before = counts.byValue.get(value);
        long after = (before == null ? 0 : before) + by;
        if (after == 0) {
            counts.byValue.remove(value);
        } else {
            counts.byValue.put(value, after);
        }
    }
}
