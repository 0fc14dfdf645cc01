package dev.udfkit.sdk.tally;

/** A number of rows. */
public final class Count extends Tally {
    private static final long serialVersionUID = 1L;

    Count(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Counts a row. */
    public void add(Tallies group) {
        Cells.addToCount(write(group), cell, sign(group));
    }

    /** The number of rows. */
    public long get(Tallies group) {
        return Cells.count(read(group), cell);
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        Cells.addToCount(write(accumulator), cell, Cells.count(other.cells(layout()), cell));
    }
}
