package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.types.RowKind;

/** Decides, for one scenario, when rows come and go. */
final class StepWriter {
    private final Draw draw;
    private final int length;
    private final Supplier<Struct> newRows;
    private final int runLength;
    private final List<Step> steps = new ArrayList<>();
    private final List<Struct> live = new ArrayList<>();
    private int part;

    StepWriter(Draw draw, int length, Supplier<Struct> newRows) {
        this.draw = draw;
        this.length = length;
        this.newRows = newRows;
        this.runLength = draw.between(1, Math.max(2, length / 3));
    }

    List<Step> written() {
        return steps;
    }

    void insertOnly() {
        insertUntil(length);
    }

    void interleave() {
        int retractionsInTen = draw.between(2, 6);
        while (steps.size() < length) {
            if (!live.isEmpty() && draw.random.nextInt(10) < retractionsInTen) {
                retract(draw.random.nextInt(live.size()));
            } else {
                insertUntil(steps.size() + 1);
            }
        }
    }

    /**
     * Exhausts what a function keeps in reserve, often by retracting the winner again and again.
     */
    void fillThenDrain() {
        int remaining = draw.between(1, draw.oneIn(2) ? 3 : Math.max(1, length / 2));
        insertUntil(Math.min(length, (length + remaining + 1) / 2));
        int order = draw.random.nextInt(4);
        if (order == 1) {
            Collections.shuffle(live, draw.random);
        } else if (order > 1) {
            Map<Struct, String> texts = new HashMap<>();
            Comparator<Struct> ascending =
                    Comparator.comparingDouble(StepWriter::number)
                            .thenComparing(row -> texts.computeIfAbsent(row, Struct::toString));
            live.sort(order == 2 ? ascending : ascending.reversed());
        }
        while (steps.size() < length) {
            retract(0);
        }
    }

    void fillThenEmpty() {
        insertUntil(Math.min(4, 1 + length / 2));
        while (!live.isEmpty()) {
            retract(0);
        }
    }

    private void insertUntil(int size) {
        while (steps.size() < size) {
            Struct row = !steps.isEmpty() && draw.oneIn(6) ? draw.pick(steps).row() : newRows.get();
            live.add(row);
            add(RowKind.INSERT, row);
        }
    }

    private void retract(int index) {
        add(RowKind.DELETE, live.remove(index));
    }

    private void add(RowKind kind, Struct row) {
        part = draw.oneIn(runLength) ? draw.random.nextInt(Step.PARTS) : part;
        steps.add(new Step(kind, row, part));
    }

    /** The row's first number. Other values sort well enough by their text. */
    private static double number(Struct row) {
        for (Object field : row.fields()) {
            if (field instanceof Number) {
                return ((Number) field).doubleValue();
            }
        }
        return 0;
    }
}
