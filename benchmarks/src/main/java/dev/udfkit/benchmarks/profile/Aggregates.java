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
    public static class DistinctInMapView
            extends AggregateFunction<Long, DistinctInMapView.InMapView> {
        /** The values, and how many they are. */
        public static class InMapView {
            public MapView<Long, Boolean> seen = new MapView<>();
            public long count;
        }

        @Override
        public InMapView createAccumulator() {
            return new InMapView();
        }

        public void accumulate(InMapView acc, Long value) throws Exception {
            if (!acc.seen.contains(value)) {
                acc.seen.put(value, true);
                acc.count++;
            }
        }

        @Override
        public Long getValue(InMapView acc) {
            return acc.count;
        }
    }

    /** Counts the distinct values in a map. */
    public static class DistinctInMap extends AggregateFunction<Integer, DistinctInMap.InMap> {
        /** The values. */
        public static class InMap {
            public Map<Long, Boolean> seen = new HashMap<>();
        }

        @Override
        public InMap createAccumulator() {
            return new InMap();
        }

        public void accumulate(InMap acc, Long value) {
            acc.seen.put(value, true);
        }

        @Override
        public Integer getValue(InMap acc) {
            return acc.seen.size();
        }
    }

    /** Counts the distinct values by going through a list view. */
    public static class DistinctInListView
            extends AggregateFunction<Long, DistinctInListView.InListView> {
        /** The values, and how many they are. */
        public static class InListView {
            public ListView<Long> seen = new ListView<>();
            public long count;
        }

        @Override
        public InListView createAccumulator() {
            return new InListView();
        }

        public void accumulate(InListView acc, Long value) throws Exception {
            for (Long seen : acc.seen.get()) {
                if (seen.equals(value)) {
                    return;
                }
            }
            acc.seen.add(value);
            acc.count++;
        }

        @Override
        public Long getValue(InListView acc) {
            return acc.count;
        }
    }
}
