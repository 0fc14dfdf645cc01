package dev.udfkit.benchmarks.ordered;

import java.io.Serializable;
import java.util.SplittableRandom;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** A group of constant size: its rows take turns to insert a value and to retract the oldest. */
final class Load implements Serializable {
    static final long GROUP = 0;

    final int size;
    final boolean strings;
    private final boolean falling;

    /**
     * In a series that falls by random steps, the oldest value is the maximum. Otherwise values are
     * random.
     */
    Load(int size, boolean strings, boolean falling) {
        this.size = size;
        this.strings = strings;
        this.falling = falling;
    }

    TypeInformation<Row> rowType() {
        return Types.ROW_NAMED(
                new String[] {"k", "v"}, Types.LONG, strings ? Types.STRING : Types.LONG);
    }

    /** The first {@link #size} rows fill the group. */
    Row row(long position) {
        if (position < size) {
            return Row.of(GROUP, value(position));
        }
        long turn = (position - size) / 2;
        return (position - size) % 2 == 0
                ? Row.of(GROUP, value(size + turn))
                : Row.ofKind(RowKind.DELETE, GROUP, value(turn));
    }

    /** A row of a group of its own, whose result shows that the job has got this far. */
    Row marker(long key) {
        return Row.of(key, value(0));
    }

    /** Numbers take all eight bytes, which is the worst case for pages. Strings take 16. */
    private Object value(long index) {
        long random = new SplittableRandom(index).nextLong();
        long number = falling ? Long.MAX_VALUE - (index << 20) - (random >>> 44) : random;
        return strings ? Long.toHexString(number | Long.MIN_VALUE) : (Object) number;
    }
}
