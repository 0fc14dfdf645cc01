package dev.udfkit.sdk.tally;

import java.math.BigInteger;

/** A sum of whole numbers. It never wraps: it may leave the range of a long, and come back. */
public final class LongSum extends Tally {
    private static final long serialVersionUID = 1L;

    LongSum(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a value. */
    public void add(Tallies group, long value) {
        addProduct(group, value, 1);
    }

    /** Adds {@code first * second}, which need not fit a long. */
    public void addProduct(Tallies group, long first, long second) {
        byte[] cells = write(group);
        int sign = sign(group);
        long product = first * second;
        boolean fits = Math.multiplyHigh(first, second) == product >> (Long.SIZE - 1);
        if (!fits || product == Long.MIN_VALUE || !addInPlace(cells, sign * product)) {
            BigInteger exact = BigInteger.valueOf(first).multiply(BigInteger.valueOf(second));
            store(group.accumulator(), exact(cells).add(sign < 0 ? exact.negate() : exact));
        }
    }

    /**
     * The sum, which is 0 for no rows.
     *
     * @throws ArithmeticException if it does not fit a long
     */
    public long get(Tallies group) {
        byte[] cells = read(group);
        if (!isLong(cells)) {
            throw new ArithmeticException(
                    "The sum in "
                            + this
                            + " does not fit a BIGINT. Read it with getExact, and return a DECIMAL or a DOUBLE."
                            + " See docs/tallies.md#the-tallies in udfkit.");
        }
        return Cells.count(cells, cell);
    }

    /** The sum, however large. */
    public BigInteger getExact(Tallies group) {
        return exact(read(group));
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        byte[] cells = write(accumulator);
        byte[] others = other.cells(layout());
        if (!isLong(others) || !addInPlace(cells, Cells.count(others, cell))) {
            store(accumulator, exact(cells).add(exact(others)));
        }
    }

    /** A sum that does not fit a long has more bytes than one. */
    private boolean isLong(byte[] cells) {
        return Cells.length(cells, cell) == Long.BYTES;
    }

    private boolean addInPlace(byte[] cells, long value) {
        long before = Cells.count(cells, cell);
        long after = before + value;
        boolean overflows = ((before ^ after) & (value ^ after)) < 0;
        if (overflows || !isLong(cells)) {
            return false;
        }
        Cells.addToCount(cells, cell, value);
        return true;
    }

    private BigInteger exact(byte[] cells) {
        return isLong(cells)
                ? BigInteger.valueOf(Cells.count(cells, cell))
                : Cells.ending(cells, cell, 0);
    }

    private void store(TallyAccumulator accumulator, BigInteger sum) {
        byte[] content = new byte[Long.BYTES];
        Cells.setLong(content, 0, sum.longValue());
        accumulator.replace(cell, sum.bitLength() < Long.SIZE ? content : sum.toByteArray());
    }
}
