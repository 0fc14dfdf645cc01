package dev.udfkit.testkit.internal.core.result;

import java.io.Serializable;

/** The time and the allocation for one row, on the thread that calls the function. */
public final class Effort implements Serializable {
    public static final Effort NONE = new Effort(0, 0);

    public final double nanos;
    public final double allocatedBytes;

    public Effort(double nanos, double allocatedBytes) {
        this.nanos = nanos;
        this.allocatedBytes = allocatedBytes;
    }
}
