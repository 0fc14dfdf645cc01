package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rows without end that take the same way through the code, and differ wherever they can. */
final class DistinctRows {
    /** A place must take the values at these indices. */
    private static final List<Integer> TRIED = List.of(2, 150, 307);

    private final ScenarioGenerator generator;
    private final FoundInputs foundInputs;
    private final Struct base;
    private final List<Integer> places = new ArrayList<>();

    /** A place keeps its value if others lead elsewhere or cost more, as with a rank or a count. */
    DistinctRows(
            CopyRunner runner, ScenarioGenerator generator, FoundInputs foundInputs, Struct base) {
        this.generator = generator;
        this.foundInputs = foundInputs;
        this.base = base;
        Run plain = runner.run(base, false);
        List<Slot> slots = generator.slots(base);
        for (int place = 0; place < slots.size(); place++) {
            List<Struct> rows = TRIED.stream().flatMap(nthOf(slots.get(place))).collect(toList());
            if (rows.size() == TRIED.size()
                    && rows.stream().allMatch(row -> isLike(plain, runner.run(row, false)))) {
                places.add(place);
            }
        }
    }

    Struct at(int index) {
        Struct row =
                generator.withOthersOfTheTest(
                        base, new Random(new SplittableRandom(index).nextLong()));
        for (int place : places) {
            row =
                    generator.slots(row).stream()
                            .skip(place)
                            .limit(1)
                            .flatMap(slot -> nthOf(slot).apply(index))
                            .findFirst()
                            .orElse(row);
        }
        return row;
    }

    private Function<Integer, Stream<Struct>> nthOf(Slot slot) {
        return index ->
                slot.nth(index).stream()
                        .filter(
                                row ->
                                        generator.admits(row)
                                                && foundInputs.bounded(row).equals(row));
    }

    private static boolean isLike(Run plain, Run other) {
        return other.succeeded()
                && 4 * other.depth() >= 3 * plain.depth()
                && other.trace.steps() <= 4 * plain.trace.steps();
    }
}
