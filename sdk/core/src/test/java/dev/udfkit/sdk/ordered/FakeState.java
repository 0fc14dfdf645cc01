package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.table.api.dataview.MapView;

/** One key's state as a GROUP BY keeps it, with counted accesses and a clock to expire pages by. */
final class FakeState {
    long now;
    long reads;
    long writes;
    long bytes;
    long misses;

    /** Like Flink's state with a TTL, such state hands out copies of its entries. */
    boolean expires;

    private final Retention retention = new Retention();
    private final Map<Long, Long> writtenAt = new HashMap<>();
    private OrderedAccumulator stored = OrderedAccumulator.empty();

    final MapView<Long, byte[]> pages =
            new MapView<>() {
                @Override
                public byte[] get(Long id) throws Exception {
                    byte[] page = super.get(id);
                    reads++;
                    misses += page == null ? 1 : 0;
                    bytes += page == null ? 0 : page.length;
                    return page;
                }

                @Override
                public void put(Long id, byte[] page) throws Exception {
                    writes++;
                    bytes += page.length;
                    writtenAt.put(id, now);
                    super.put(id, page);
                }

                @Override
                public Iterable<Map.Entry<Long, byte[]>> entries() throws Exception {
                    return expires ? new HashMap<>(getMap()).entrySet() : super.entries();
                }

                @Override
                public void remove(Long id) throws Exception {
                    writes++;
                    super.remove(id);
                }
            };

    /** A new accumulator object, as Flink builds one for each row. */
    OrderedAccumulator load() {
        OrderedAccumulator accumulator =
                new OrderedAccumulator(stored.values, stored.debts, stored.summary, pages);
        Group unused = accumulator.group(retention);
        return accumulator;
    }

    static Group groupOf(OrderedAccumulator accumulator) {
        return accumulator.group(new Retention());
    }

    void store(OrderedAccumulator accumulator) {
        stored = accumulator;
        bytes += 2 * rootBytes();
    }

    /** Applies a change between two requests for the result, and returns the second. */
    <R> R process(Function<OrderedAccumulator, R> result, Change change) throws Exception {
        OrderedAccumulator accumulator = load();
        R unused = result.apply(accumulator);
        change.apply(groupOf(accumulator));
        R after = result.apply(accumulator);
        store(accumulator);
        return after;
    }

    void change(Change change) throws Exception {
        process(accumulator -> null, change);
    }

    void expirePagesWrittenBefore(long time) {
        pages.getMap().keySet().removeIf(id -> writtenAt.get(id) < time);
    }

    long storedBytes() {
        return rootBytes() + pages.getMap().values().stream().mapToLong(page -> page.length).sum();
    }

    void resetCounts() {
        reads = 0;
        writes = 0;
        bytes = 0;
    }

    private long rootBytes() {
        return Stream.of(stored.values, stored.debts, stored.summary)
                .mapToLong(field -> field == null ? 0 : field.length)
                .sum();
    }

    interface Change {
        void apply(Group group) throws Exception;
    }
}
