package dev.udfkit.sdk.tally;

import java.math.BigDecimal;

/** A sum of decimals. Unlike a DECIMAL in an accumulator, it is never rounded and has no limit. */
public final class DecimalSum extends Tally {
    private static final long serialVersionUID = 1L;

    DecimalSum(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a value. */
    public void add(Tallies group, BigDecimal value) {
        BigDecimal sum = load(write(group));
        store(group.accumulator(), sign(group) < 0 ? sum.subtract(value) : sum.add(value));
    }

    /** Adds {@code first * second}, with all its digits. */
    public void addProduct(Tallies group, BigDecimal first, BigDecimal second) {
        add(group, first.multiply(second));
    }

    /**
     * The sum, which is 0 for no rows. It has no zeros at the end of its fraction, so that a row
     * which has left does not show in its scale.
     */
    public BigDecimal get(Tallies group) {
        BigDecimal sum = load(read(group)).stripTrailingZeros();
        return sum.scale() < 0 ? sum.setScale(0) : sum;
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        store(accumulator, load(write(accumulator)).add(load(other.cells(layout()))));
    }

    private BigDecimal load(byte[] cells) {
        return Cells.length(cells, cell) == 0
                ? BigDecimal.ZERO
                : new BigDecimal(
                        Cells.ending(cells, cell, Integer.BYTES),
                        Cells.getInt(cells, Cells.from(cells, cell)));
    }

    private void store(TallyAccumulator accumulator, BigDecimal sum) {
        byte[] content = Cells.endingIn(Integer.BYTES, sum.unscaledValue());
        Cells.setInt(content, 0, sum.scale());
        accumulator.replace(cell, content);
    }
}
