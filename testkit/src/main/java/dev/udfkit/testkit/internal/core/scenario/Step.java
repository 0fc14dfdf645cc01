package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.Struct;
import org.apache.flink.types.RowKind;

/** One change to a group's input. */
public final class Step {
    /** How many parts there are. */
    public static final int PARTS = 4;

    private final RowKind kind;
    private final Struct row;
    private final int part;

    public Step(RowKind kind, Struct row, int part) {
        this.kind = kind;
        this.row = row;
        this.part = part;
    }

    public RowKind kind() {
        return kind;
    }

    public Struct row() {
        return row;
    }

    /** A small number by which a law sends the step to an accumulator, a bundle or a group. */
    public int part() {
        return part;
    }

    public boolean adds() {
        return kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER;
    }

    public Step withRow(Struct changed) {
        return new Step(kind, changed, part);
    }

    public Step withPart(int changed) {
        return new Step(kind, row, changed);
    }

    @Override
    public String toString() {
        return kind.shortString() + row;
    }
}
