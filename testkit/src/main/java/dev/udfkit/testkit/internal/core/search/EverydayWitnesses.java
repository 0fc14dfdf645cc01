package dev.udfkit.testkit.internal.core.search;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.Draw;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Scenarios of everyday rows that may meet the same fault as one with odd rows. */
final class EverydayWitnesses {
    private static final int ROWS = 150;

    private final ScenarioGenerator generator;

    EverydayWitnesses(ScenarioGenerator generator) {
        this.generator = generator;
    }

    /** Each has the steps of one of the two, with other rows. */
    List<Scenario> like(Scenario shrunk, Scenario found) {
        List<Struct> others = generator.everydayRows(ROWS);
        Random random = Seed.randomFor("witness");
        Set<List<Struct>> seen = new HashSet<>();
        List<Optional<Scenario>> candidates = new ArrayList<>();
        Stream.of(shrunk, found)
                .forEach(
                        scenario ->
                                candidates.add(replacing(scenario, generator::nearestEveryday)));
        for (Struct other : others) {
            candidates.add(
                    replacing(
                            shrunk, row -> generator.nearestEveryday(withOddValuesOf(other, row))));
            Iterator<Struct> rows =
                    Stream.iterate(other, last -> Draw.pick(random, others)).iterator();
            candidates.add(replacing(shrunk, row -> Optional.of(rows.next())));
        }
        return candidates.stream()
                .flatMap(Optional::stream)
                .filter(scenario -> seen.add(scenario.addedRows()))
                .collect(toList());
    }

    /** What is everyday about the row stays, since it may be what leads to the fault. */
    private Struct withOddValuesOf(Struct other, Struct row) {
        Struct mixed = row;
        for (int i = 0; i < row.size(); i++) {
            Scenario alone = Scenario.inserting(List.of(other.with(i, row.get(i))));
            mixed = generator.everyday().holds(alone) ? mixed : mixed.with(i, other.get(i));
        }
        return mixed;
    }

    /** Equal rows stay equal, so that retractions still match. */
    private static Optional<Scenario> replacing(
            Scenario scenario, Function<Struct, Optional<Struct>> change) {
        Map<Struct, Optional<Struct>> changed = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        scenario.steps()
                .forEach(
                        step ->
                                changed.computeIfAbsent(step.row(), change)
                                        .ifPresent(row -> steps.add(step.withRow(row))));
        return Optional.of(scenario.withSteps(steps)).filter(other -> other.size() > 0);
    }
}
