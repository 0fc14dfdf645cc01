package dev.udfkit.testkit.production;

import dev.udfkit.testkit.fixtures.States;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.functions.AggregateFunction;

/** Aggregates that retract, by what becomes of their state. */
public final class Turnover {
    private Turnover() {}

    /** The base of those that count the distinct values in a map. */
    public abstract static class Counts extends AggregateFunction<Long, Counts.Acc> {
        public static class Acc {
            public Map<Long, Long> counts = new HashMap<>();
        }

        @Override
        public Acc createAccumulator() {
            return new Acc();
        }

        public void accumulate(Acc acc, Long value) {
            add(acc, value, 1);
        }

        public void retract(Acc acc, Long value) {
            add(acc, value, -1);
        }

        void add(Acc acc, Long value, long count) {
            if (value != null) {
                acc.counts.merge(key(value), count, Long::sum);
                tidy(acc, key(value));
            }
        }

        long key(long value) {
            return value;
        }

        void tidy(Acc acc, long key) {}

        @Override
        public Long getValue(Acc acc) {
            return acc.counts.values().stream().filter(count -> count > 0).count();
        }
    }

    /** Each of these breaks BoundedState. */
    public static final class Growing {
        private Growing() {}

        public static class NeverShrinks extends Counts {}

        public static class ZerosInAView extends States.InMapView {
            @Override
            protected void store(CountsInAView acc, String value, long count) throws Exception {
                acc.counts.put(value, count);
            }
        }

        public static class ZerosAfterMerge extends Bounded.RemovesAtZero {
            public void merge(Acc acc, Iterable<Acc> others) {
                others.forEach(
                        other ->
                                other.counts.forEach(
                                        (key, count) -> acc.counts.merge(key, count, Long::sum)));
            }
        }
    }

    /** The state of these stays within bounds. */
    public static final class Bounded {
        private Bounded() {}

        public static class RemovesAtZero extends Counts {
            @Override
            void tidy(Acc acc, long key) {
                acc.counts.remove(key, 0L);
            }
        }

        public static class TidiesNowAndThen extends Counts {
            @Override
            void tidy(Acc acc, long key) {
                if (acc.counts.size() % 10_000 == 0) {
                    acc.counts.values().removeIf(count -> count == 0);
                }
            }
        }

        /** Its zeros stay, but there can be only so many. */
        public static class Histogram extends Counts {
            @Override
            long key(long value) {
                return Math.floorMod(value, 5_000);
            }
        }

        public static class InAView extends States.InMapView {}
    }
}
