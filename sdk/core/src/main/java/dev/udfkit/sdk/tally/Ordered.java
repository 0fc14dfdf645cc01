package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedValues;
import org.jspecify.annotations.Nullable;

/**
 * Values in SQL's order, for extremes, percentiles, distinct counts and top-N. A row costs O(log n)
 * accesses of state.
 *
 * @param <T> a value
 */
public final class Ordered<T> extends Tally {
    private static final long serialVersionUID = 1L;

    Ordered(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a value. NULL is skipped. */
    public void add(Tallies group, @Nullable T value) {
        if (value != null) {
            byte[] key = Keys.of(value);
            writeForest(group, key).change(tree, key, sign(group));
            group.accumulator().saveForest();
        }
    }

    /** The values, of which there may be none. */
    public OrderedValues<T> get(Tallies group) {
        return readForest(group).values(tree, Keys::<T>value);
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        accumulator.forest(layout()).merge(tree, other.forest(layout()));
        accumulator.saveForest();
    }
}
