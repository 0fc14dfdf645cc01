package dev.udfkit.testkit.internal.core.result;

import java.io.Serializable;

/** The state of a group of one size, and the mean cost of one of its last rows. */
public final class RowCost implements Serializable {
    public static final RowCost STATELESS = new RowCost(0, 0, 0, 0, 0, Effort.NONE);

    public final int groupRows;
    public final long stateBytes;

    /** The part of the state that lies outside the data views. */
    public final long accumulatorBytes;

    public final double bytes;
    public final double accesses;
    public final Effort effort;

    public RowCost(
            int groupRows,
            long stateBytes,
            long accumulatorBytes,
            double bytes,
            double accesses,
            Effort effort) {
        this.groupRows = groupRows;
        this.stateBytes = stateBytes;
        this.accumulatorBytes = accumulatorBytes;
        this.bytes = bytes;
        this.accesses = accesses;
        this.effort = effort;
    }

    public RowCost taking(Effort measured) {
        return new RowCost(groupRows, stateBytes, accumulatorBytes, bytes, accesses, measured);
    }
}
