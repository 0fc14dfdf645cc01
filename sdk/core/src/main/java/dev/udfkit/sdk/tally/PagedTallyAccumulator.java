package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.tree.Forest;
import java.util.Objects;
import org.apache.flink.table.api.dataview.MapView;
import org.jspecify.annotations.Nullable;

/**
 * The state of an aggregate that has ordered values or frequencies among its tallies. It is public
 * for Flink's generated code alone.
 *
 * <p>Savepoints hold the name of this class, and the names and types of its fields.
 */
public final class PagedTallyAccumulator extends TallyAccumulator {
    /** For each tree, the roots of its values and of its debts, and its summary. */
    public byte[] @Nullable [] roots;

    /** The other pages of all trees. */
    public MapView<Long, byte[]> pages;

    // The calls for one row or bundle share the pages that any of them has read.
    private transient @Nullable Forest forest;

    /** For Flink, which picks the constructor that takes every field. */
    public PagedTallyAccumulator(
            byte[] cells, byte[] @Nullable [] roots, MapView<Long, byte[]> pages) {
        setCells(cells);
        this.roots = roots;
        this.pages = pages;
    }

    @Override
    boolean canExpire(Layout expected) {
        return forest(expected).canExpire();
    }

    @Override
    int expiries() {
        return forest == null ? 0 : forest.expiries();
    }

    @Override
    Forest forest(Layout expected) {
        if (forest == null) {
            cells(expected);
            forest = new Forest(roots, pages, expected.retention());
        }
        return forest;
    }

    @Override
    void saveForest() {
        roots = Objects.requireNonNull(forest).roots();
    }
}
