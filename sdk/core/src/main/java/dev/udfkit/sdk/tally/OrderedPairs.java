package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keys in SQL's order, each of which carries a value. Pairs with equal keys are ordered by what
 * they carry, so every plan breaks a tie alike.
 *
 * @param <K> what to order by
 * @param <V> what to carry
 */
public final class OrderedPairs<K, V> extends Tally {
    private static final long serialVersionUID = 1L;

    OrderedPairs(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a pair, unless its key is NULL. A carried NULL is kept, and sorts first. */
    public void add(Tallies group, @Nullable K key, @Nullable V carried) {
        if (key != null) {
            byte[] pair = Keys.of(key, carried);
            writeForest(group, pair).change(tree, pair, sign(group));
            group.accumulator().saveForest();
        }
    }

    /** The pairs, of which there may be none. */
    public OrderedValues<Map.Entry<K, V>> get(Tallies group) {
        return readForest(group).values(tree, Keys::<K, V>pair);
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        accumulator.forest(layout()).merge(tree, other.forest(layout()));
        accumulator.saveForest();
    }
}
