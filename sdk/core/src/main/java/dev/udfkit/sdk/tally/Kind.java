package dev.udfkit.sdk.tally;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** What a tally stores. */
enum Kind {
    COUNT(1, "count", 0, Long.BYTES),
    LONG_SUM(2, "longSum", 0, Long.BYTES),
    DECIMAL_SUM(3, "decimalSum", 0, 0),
    DOUBLE_SUM(4, "doubleSum", 0, Expansion.BYTES),
    MOMENTS(5, "moments", 0, Long.BYTES, Expansion.BYTES, Expansion.BYTES),
    COMOMENTS(
            6,
            "comoments",
            0,
            Long.BYTES,
            Expansion.BYTES,
            Expansion.BYTES,
            Expansion.BYTES,
            Expansion.BYTES,
            Expansion.BYTES),
    CONSTANT(7, "constant", 0, 0),
    ORDERED(8, "ordered", 1),
    ORDERED_PAIRS(9, "orderedPairs", 1),
    FREQUENCIES(10, "frequencies", 2);

    /** Savepoints hold this. */
    final byte code;

    /** The method of {@link Declarations} that makes one. */
    final String label;

    final int trees;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
    private final int[] cellBytes;

    Kind(int code, String label, int trees, int... cellBytes) {
        this.code = (byte) code;
        this.label = label;
        this.trees = trees;
        this.cellBytes = cellBytes;
    }

    static Kind withCode(byte code) {
        for (Kind kind : values()) {
            if (kind.code == code) {
                return kind;
            }
        }
        throw new IllegalStateException(
                "This state holds a kind of tally that this udfkit-sdk does not know."
                        + " Restore it with the release that wrote it, or a later one."
                        + " See docs/formats.md#tallies in udfkit.");
    }

    int cells() {
        return cellBytes.length;
    }

    /** The cells of a tally that has seen no row. */
    List<byte[]> emptyCells() {
        return Arrays.stream(cellBytes).mapToObj(byte[]::new).collect(Collectors.toList());
    }
}
