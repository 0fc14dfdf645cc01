package dev.udfkit.benchmarks.profile;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/** The usual ways to keep a group's values, written by hand. */
public final class Aggregates {
    private Aggregates() {}

    /** Counts the distinct values in a map view. */
    public static class DistinctInMapView extends AggregateFunction<Long, DistinctInMapView.Acc> {
        /** The values, and how many they are. */
        public static class Acc {
            public MapView<Long, Boolean> seen = new MapView<>();
            public long count;
        }

        @Override
        public Acc createAccumulator() {
            return new Acc();
        }

        public void accumulate(Acc acc, Long value) throws Exception {
            if (!acc.seen.contains(value)) {
                acc.seen.put(value, true);
                acc.count++;
            }
        }

        @Override
        public Long getValue(Acc acc) {
            return acc.count;
        }
    }

    /** Counts the distinct values in a map. */
    public static class DistinctInMap extends AggregateFunction<Integer, DistinctInMap.Acc> {
        /** The values. */
        public static class Acc {
            public Map<Long, Boolean> seen = new HashMap<>();
        }

        @Override
        public Acc createAccumulator() {
            return new Acc();
        }

        public void accumulate(Acc acc, Long value) {
            acc.seen.put(value, true);
        }

        @Override
        public Integer getValue(Acc acc) {
            return acc.seen.size();
        }
    }

    /** Counts the distinct values by going through a list view. */
    public static class DistinctInListView extends AggregateFunction<Long, DistinctInListView.Acc> {
        /** The values, and how many they are. */
        public static class Acc {
            public ListView<Long> seen = new ListView<>();
            public long count;
        }

        @Override
        public Acc createAccumulator() {
            return new Acc();
        }

        public void accumulate(Acc acc, Long value) throws Exception {
            for (Long seen : acc.seen.get()) {
                if (seen.equals(value)) {
                    return;
                }
            }
            acc.seen.add(value);
            acc.count++;
        }

        @Override
        public Long getValue(Acc acc) {
            return acc.count;
        }
    }
}
