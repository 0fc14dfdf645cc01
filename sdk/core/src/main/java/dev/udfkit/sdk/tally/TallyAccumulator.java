package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.tree.Forest;
import org.jspecify.annotations.Nullable;

/**
 * The state of an aggregate made of tallies. It is public for Flink's generated code alone.
 *
 * <p>Savepoints hold the name of this class, and the name and type of its field. All tallies share
 * that one array, because Flink converts each field of an accumulator twice a row.
 */
public class TallyAccumulator extends Tallies {
    private static final byte[] NO_CELLS = {};

    private byte[] cells = NO_CELLS;

    /** What the cells have been checked against. */
    private transient @Nullable Layout layout;

    /** Whether nobody else has seen the array. Any other may be in a checkpoint, and is copied. */
    private transient boolean owned;

    /** Whether the function is computing its result. */
    transient boolean reading;

    /** Whether {@code accumulate} is running on behalf of {@code retract}. */
    transient boolean retracting;

    /** For Flink. */
    public TallyAccumulator() {}

    /** For Flink, which may keep the array. */
    public final byte[] getCells() {
        owned = false;
        return cells;
    }

    /** For Flink. */
    public final void setCells(byte[] cells) {
        this.cells = cells;
        layout = null;
        owned = false;
    }

    @Override
    final TallyAccumulator accumulator() {
        return this;
    }

    /** The cells, not to be changed. */
    final byte[] cells(Layout expected) {
        if (layout != expected) {
            cells = expected.adopt(cells);
            layout = expected;
        }
        return cells;
    }

    /** The cells, to be changed in place. */
    final byte[] ownCells(Layout expected) {
        byte[] checked = cells(expected);
        if (!owned) {
            cells = checked.clone();
            owned = true;
        }
        return cells;
    }

    /** Gives a cell content of any length. Follows {@link #ownCells}, whose array it outdates. */
    final void replace(int cell, byte[] content) {
        cells = Cells.replace(cells, cell, content);
    }

    /** Whether its ordered values can expire, or could before a restore. */
    boolean canExpire(Layout expected) {
        return false;
    }

    /** How often a page has been found expired. */
    int expiries() {
        return 0;
    }

    Forest forest(Layout expected) {
        throw new IllegalStateException(
                expected.function()
                        + " has ordered values or frequencies, and this accumulator has no place for them."
                        + " Declare tallies in fields, and if you override getTypeInference,"
                        + " take the accumulator's type from accumulatorType."
                        + " See docs/tallies.md#rules in udfkit.");
    }

    /** Stores what has been changed in {@link #forest}. */
    void saveForest() {}
}
