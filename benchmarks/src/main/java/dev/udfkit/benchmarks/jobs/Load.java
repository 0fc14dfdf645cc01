package dev.udfkit.benchmarks.jobs;

import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** A group of constant size: its rows take turns to insert a value and to retract the oldest. */
public final class Load implements Serializable {
    static final long GROUP = 0;

    final int size;
    private final Values values;

    public Load(int size, Values values) {
        this.size = size;
        this.values = values;
    }

    TypeInformation<Row> rowType() {
        return Types.ROW_NAMED(
                new String[] {"k", "v"}, Types.LONG, TypeInformation.of(values.at(0).getClass()));
    }

    /** The first {@link #size} rows fill the group. */
    Row row(long position) {
        if (position < size) {
            return Row.of(GROUP, values.at(position));
        }
        long turn = (position - size) / 2;
        return (position - size) % 2 == 0
                ? Row.of(GROUP, values.at(size + turn))
                : Row.ofKind(RowKind.DELETE, GROUP, values.at(turn));
    }

    /** A row of a group of its own, whose result shows that the job has got this far. */
    Row marker(long key) {
        return Row.of(key, values.at(0));
    }
}
