package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedAccumulator;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.api.dataview.MapView;
import org.jspecify.annotations.Nullable;

/**
 * Several trees of ordered values that share one view of pages.
 *
 * <p>A tree is named by its place, from 0. A ranked tree also takes the place after it.
 */
public final class Forest {
    /** A tree stores what an {@link OrderedAccumulator} does: values, debts and summary. */
    public static final int ROOTS_PER_TREE = 3;

    private final byte[] @Nullable [] stored;
    private final MapView<Long, byte[]> pages;
    private final Retention retention;
    private final @Nullable OrderedAccumulator[] trees;
    private final @Nullable Group[] groups;

    /** Leaves the array of roots as it is. */
    public Forest(byte[] @Nullable [] roots, MapView<Long, byte[]> pages, Retention retention) {
        this.stored = roots;
        this.pages = pages;
        this.retention = retention;
        this.trees = new OrderedAccumulator[roots.length / ROOTS_PER_TREE];
        this.groups = new Group[trees.length];
    }

    /** The roots after the changes so far, in a new array. */
    public byte[] @Nullable [] roots() {
        byte[] @Nullable [] roots = stored.clone();
        for (int place = 0; place < trees.length; place++) {
            OrderedAccumulator tree = trees[place];
            if (tree != null) {
                roots[ROOTS_PER_TREE * place] = tree.values;
                roots[ROOTS_PER_TREE * place + 1] = tree.debts;
                roots[ROOTS_PER_TREE * place + 2] = tree.summary;
            }
        }
        return roots;
    }

    /** How often a page has been found expired. If that grows, what was read is out of date. */
    public int expiries() {
        int expiries = 0;
        for (Group group : groups) {
            expiries += group == null ? 0 : group.expiries();
        }
        return expiries;
    }

    /** Whether values can expire now, or could before a restore. */
    public boolean canExpire() {
        for (int place = 0; place < groups.length; place++) {
            if (group(place).canExpire()) {
                return true;
            }
        }
        return false;
    }

    /** Whether a tree holds values of another type than a key's. */
    public boolean holdsOtherTypeThan(int place, byte[] key) {
        return group(place).holdsOtherTypeThan(key);
    }

    /** Adds occurrences of a key, or takes them back. */
    public void change(int place, byte[] key, long by) {
        group(place).change(key, by);
        group(place).save();
    }

    /** Adds what another forest's tree holds. */
    public void merge(int place, Forest other) {
        group(place).merge(other.group(place));
    }

    /** A tree's values in order. */
    public <T> OrderedValues<T> values(int place, Keys.Decoder<T> decoder) {
        return group(place).view(decoder);
    }

    /** {@link #change} for a ranked tree. */
    public void changeRanked(int place, byte[] key, long by) {
        ranking(place).change(key, by);
    }

    /** {@link #merge} for a ranked tree. */
    public void mergeRanked(int place, Forest other) {
        ranking(place).merge(other.group(place));
    }

    /** How often a key occurs in a ranked tree. */
    public long count(int place, byte[] key) {
        return ranking(place).count(key);
    }

    /** The first value of {@link #byFrequency}, or null. */
    @SuppressWarnings("TypeParameterUnusedInFormals") // The caller put the values there.
    public <T> @Nullable T mostFrequent(int place) {
        return ranking(place).mostFrequent();
    }

    /** A ranked tree's values with their counts, the most frequent first. */
    public <T> Stream<Map.Entry<T, Long>> byFrequency(int place) {
        return ranking(place).byFrequency();
    }

    private Ranking ranking(int place) {
        return new Ranking(group(place), group(place + 1));
    }

    private Group group(int place) {
        Group group = groups[place];
        if (group == null) {
            int at = ROOTS_PER_TREE * place;
            OrderedAccumulator tree =
                    new OrderedAccumulator(stored[at], stored[at + 1], stored[at + 2], pages);
            group = new Group(tree, retention, place);
            trees[place] = tree;
            groups[place] = group;
        }
        return group;
    }
}
