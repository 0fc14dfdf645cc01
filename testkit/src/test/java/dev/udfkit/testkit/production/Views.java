package dev.udfkit.testkit.production;

import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/** Aggregates whose data views behave otherwise on a cluster. The labels are model-labelled. */
public final class Views {
    private Views() {}

    public static class Counts {
        public MapView<String, Long> counts = new MapView<>();
        public long total;
    }

    /** The number of texts. */
    public static class TrustsItsEntries extends AggregateFunction<Long, Counts> {
        @Override
        public Counts createAccumulator() {
            return new Counts();
        }

        public void accumulate(Counts acc, String text) throws Exception {
            if (text != null) {
                acc.counts.put(text, Objects.requireNonNullElse(acc.counts.get(text), 0L) + 1);
                acc.total++;
            }
        }

        public void retract(Counts acc, String text) throws Exception {
            if (text == null) {
                return;
            }
            long left = countOf(acc, text) - 1;
            acc.total--;
            if (left > 0) {
                acc.counts.put(text, left);
            } else {
                acc.counts.remove(text);
            }
        }

        @Override
        public Long getValue(Counts acc) {
            return acc.total;
        }

        long countOf(Counts acc, String text) throws Exception {
            return acc.counts.get(text);
        }
    }

    public static class ExpectsExpiry extends TrustsItsEntries {
        @Override
        long countOf(Counts acc, String text) throws Exception {
            return Objects.requireNonNullElse(acc.counts.get(text), 0L);
        }
    }

    /** The number of texts, which it moves from the view to the total with a row's delay. */
    public static class ReadsWhatItHasRemoved extends AggregateFunction<Long, Counts> {
        @Override
        public Counts createAccumulator() {
            return new Counts();
        }

        public void accumulate(Counts acc, String text) throws Exception {
            for (Iterator<Map.Entry<String, Long>> each = acc.counts.iterator(); each.hasNext(); ) {
                Map.Entry<String, Long> entry = each.next();
                each.remove();
                acc.total += entry.getValue();
            }
            acc.counts.put(String.valueOf(text), 1L);
        }

        @Override
        public Long getValue(Counts acc) {
            return acc.total;
        }
    }
}
