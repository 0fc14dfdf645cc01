package dev.udfkit.sdk.tally;

/** Changes and reads a cell that holds an exact sum of doubles, the quick way where it can. */
final class ExactSums {
    private ExactSums() {}

    static void add(Tally tally, Tallies group, int offset, double value) {
        byte[] cells = tally.write(group);
        int cell = tally.cell + offset;
        Expansion sum = Expansion.read(cells, cell);
        sum.add(Tally.sign(group) * value);
        if (!sum.writeIfExact(cells, cell)) {
            addWide(group, cells, cell, value, 1);
        }
    }

    static void addProduct(Tally tally, Tallies group, int offset, double a, double b) {
        byte[] cells = tally.write(group);
        int cell = tally.cell + offset;
        Expansion sum = Expansion.read(cells, cell);
        sum.addProduct(Tally.sign(group) * a, b);
        if (!sum.writeIfExact(cells, cell)) {
            addWide(group, cells, cell, a, b);
        }
    }

    static void merge(Tally tally, TallyAccumulator accumulator, int offset, byte[] others) {
        byte[] cells = tally.write(accumulator);
        int cell = tally.cell + offset;
        Expansion sum = Expansion.read(cells, cell);
        sum.add(Expansion.read(others, cell));
        if (!sum.writeIfExact(cells, cell)) {
            WideSum wide = WideSum.read(cells, cell);
            wide.add(WideSum.read(others, cell));
            accumulator.replace(cell, wide.toBytes());
        }
    }

    /** The double nearest to the sum divided by a number that is not zero. */
    static double quotient(byte[] cells, int cell, long divisor) {
        double quick = Expansion.over(cells, cell, divisor);
        return Double.isNaN(quick) ? wideQuotient(cells, cell, divisor) : quick;
    }

    static boolean isFinite(byte[] cells, int cell) {
        return Cells.length(cells, cell) == Expansion.BYTES
                || WideSum.read(cells, cell).nonFinite() == 0;
    }

    private static double wideQuotient(byte[] cells, int cell, long divisor) {
        WideSum sum = WideSum.read(cells, cell);
        return sum.nonFinite() == 0
                ? sum.finite().over(Dyadic.of(divisor))
                : canonical(sum.nonFinite() / divisor);
    }

    /** Processors differ in the bits of a NaN that they compute. */
    static double canonical(double value) {
        return Double.isNaN(value) ? Double.NaN : value;
    }

    private static void addWide(Tallies group, byte[] cells, int cell, double a, double b) {
        WideSum sum = WideSum.read(cells, cell);
        sum.addProduct(a, b, Tally.sign(group));
        group.accumulator().replace(cell, sum.toBytes());
    }
}
