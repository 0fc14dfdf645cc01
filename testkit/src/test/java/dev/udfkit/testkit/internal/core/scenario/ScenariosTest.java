package dev.udfkit.testkit.internal.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Targets;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScenariosTest {
    private final ScenarioGenerator generator =
            new ScenarioGenerator(
                    Targets.of(WeightedAvg.class, Options.NONE), Options.NONE, new FoundInputs());
    private final Random random = new Random(1);
    private final List<Scenario> scenarios =
            Stream.generate(() -> generator.next(random, Shape.INSERTS.withRetractions(true)))
                    .limit(500)
                    .toList();

    @Test
    void generatedScenariosHoldWhatFindsBugs() {
        assertThat(scenarios)
                .anyMatch(scenario -> scenario.size() >= 100)
                .anyMatch(scenario -> scenario.survivingRows().isEmpty());
        assertThat(scenarios)
                .filteredOn(
                        scenario ->
                                new HashSet<>(scenario.addedRows()).size()
                                        < scenario.addedRows().size())
                .hasSizeGreaterThan(150);
        assertThat(scenarios.stream().flatMap(scenario -> PlainValues.leaves(scenario.addedRows())))
                .contains(null, Long.MAX_VALUE, Long.MIN_VALUE, Integer.MIN_VALUE, 0);
    }

    @Test
    void anySublistIsAValidChangelog() {
        for (Scenario scenario : scenarios) {
            Bag live = new Bag();
            Scenario part =
                    scenario.withSteps(
                            scenario.steps().stream()
                                    .filter(step -> random.nextBoolean())
                                    .toList());
            for (Step step : part.steps()) {
                if (step.adds()) {
                    live.add(step.row());
                } else {
                    live.retract(step.row());
                }
                assertThat(live.strayRetractions()).isEmpty();
            }
            assertThat(Bag.of(part.survivingRows())).isEqualTo(live);
        }
    }

    @Test
    void shrinkingReachesTheSmallestScenario() {
        Predicate<Scenario> retractsADuplicate =
                scenario ->
                        scenario.steps().stream()
                                .anyMatch(
                                        step ->
                                                !step.adds()
                                                        && scenario.survivingRows()
                                                                .contains(step.row()));

        assertThat(scenarios.stream().filter(retractsADuplicate).limit(50))
                .hasSize(50)
                .allSatisfy(
                        scenario -> {
                            Shrinker.Failing smallest =
                                    new Shrinker(generator)
                                            .<Shrinker.Failing>shrink(
                                                    () -> scenario,
                                                    candidates ->
                                                            candidates.stream()
                                                                    .filter(retractsADuplicate)
                                                                    .findFirst()
                                                                    .map(found -> () -> found),
                                                    500);
                            assertThat(smallest.scenario().toString())
                                    .isIn(
                                            "+I(0, 0) +I(0, 0) -D(0, 0)",
                                            "+I(0, 0) -D(0, 0) +I(0, 0)");
                        });
    }
}
