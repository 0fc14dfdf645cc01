package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;

/** Scenarios in which a group passes its last threshold, and is merged and retracted there. */
final class LargeGroups {
    private static final int FEW = 3;

    private final List<Struct> rows;

    /** So many rows are past the threshold. */
    private final int past;

    private final List<Step> steps = new ArrayList<>();

    private LargeGroups(List<Struct> rows) {
        this.rows = rows;
        this.past = rows.size() * 2 / 3;
    }

    /** The most telling first. */
    static Stream<List<Step>> of(List<Struct> rows, boolean retractions, Random random) {
        Stream<Consumer<LargeGroups>> layouts =
                retractions
                        ? Stream.of(
                                group -> {
                                    group.smallIntoLarge();
                                    group.retractDownTo(FEW, random);
                                },
                                group -> {
                                    group.insert(0, group.past, 0);
                                    group.retractDownTo(0, random);
                                },
                                group -> {
                                    group.twoHalves();
                                    group.retractDownTo(group.past / 2, random);
                                })
                        : Stream.of(
                                LargeGroups::everyPairing,
                                LargeGroups::twoHalves,
                                LargeGroups::smallIntoLarge);
        return layouts.filter(layout -> rows.size() > 4 * FEW)
                .map(
                        layout -> {
                            LargeGroups group = new LargeGroups(rows);
                            layout.accept(group);
                            return group.steps;
                        });
    }

    /** A small part, two large ones that overlap, and a small one. */
    private void everyPairing() {
        insert(rows.size() - FEW, rows.size(), 1);
        insert(0, past, 0);
        insert(rows.size() - past, rows.size(), 2);
        insert(0, FEW, 3);
    }

    /** Only the merge passes the threshold. */
    private void twoHalves() {
        insert(0, rows.size() * 2 / 5, 0);
        insert(rows.size() * 2 / 5, rows.size() * 4 / 5, 1);
    }

    private void smallIntoLarge() {
        insert(0, past, 2);
        insert(past - 1, past + FEW, 3);
    }

    private void insert(int from, int to, int part) {
        rows.subList(from, to).forEach(row -> steps.add(new Step(RowKind.INSERT, row, part)));
    }

    private void retractDownTo(int remaining, Random random) {
        List<Step> live = new ArrayList<>(steps);
        Collections.shuffle(live, random);
        live.subList(remaining, live.size())
                .forEach(step -> steps.add(new Step(RowKind.DELETE, step.row(), 1)));
    }
}
