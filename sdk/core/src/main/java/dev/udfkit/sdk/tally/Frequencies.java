package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values with how often each occurs. A row, a count and the most frequent value each cost O(log n)
 * accesses of state. Among values that are equally frequent, the smallest comes first.
 *
 * @param <T> a value
 */
public final class Frequencies<T> extends Tally {
    private static final long serialVersionUID = 1L;

    Frequencies(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Counts a value. NULL is skipped. */
    public void add(Tallies group, @Nullable T value) {
        if (value != null) {
            byte[] key = Keys.of(value);
            writeForest(group, key).changeRanked(tree, key, sign(group));
            group.accumulator().saveForest();
        }
    }

    /** The most frequent value, or null if there are no values. */
    public @Nullable T mostFrequent(Tallies group) {
        return readForest(group).mostFrequent(tree);
    }

    /** How often a value occurs. */
    public long countOf(Tallies group, T value) {
        return readForest(group).count(tree, Keys.of(value));
    }

    /** Each value with its count, the most frequent first. It reads state only as it goes. */
    public Stream<Map.Entry<T, Long>> byFrequency(Tallies group) {
        return readForest(group).byFrequency(tree);
    }

    /**
     * The values in SQL's order, with duplicates. This has their number, and the distinct count.
     */
    public OrderedValues<T> values(Tallies group) {
        return readForest(group).values(tree, Keys::<T>value);
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        accumulator.forest(layout()).mergeRanked(tree, other.forest(layout()));
        accumulator.saveForest();
    }
}
