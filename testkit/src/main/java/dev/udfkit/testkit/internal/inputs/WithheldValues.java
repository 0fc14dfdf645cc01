package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Probes;
import dev.udfkit.testkit.internal.core.result.EdgeAdvice;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Bounds;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;

/**
 * Makes a few scenarios with the values that the laws leave out. The copy runs each first, since
 * only there can a call that never ends be stopped.
 */
final class WithheldValues {
    private static final int PLACES = 6;
    private static final String NOT_FINITE = "NaN or an infinity";
    private static final String FAR_TIME = "a far date";

    private final CopyRunner runner;
    private final ScenarioGenerator generator;
    private final FoundInputs foundInputs;
    private final Ledger ledger;
    private final Set<String> endless = new HashSet<>();

    WithheldValues(CopyRunner runner, Overload overload, Ledger ledger) {
        this.runner = runner;
        this.generator = overload.generator();
        this.foundInputs = overload.foundInputs();
        this.ledger = ledger;
    }

    /** Takes a row of a main path. */
    void offerBeside(Struct plain) {
        for (Slot slot : slots(plain)) {
            slot.withNonFinite(Double.NaN).ifPresent(row -> offer(row, plain, NOT_FINITE));
            // No bound holds an infinite count.
            if (slot.isNumber() && isWithin(slot.withNumber(Long.MAX_VALUE))) {
                DoubleStream.of(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
                        .forEach(
                                end ->
                                        slot.withNonFinite(end)
                                                .ifPresent(row -> offer(row, plain, NOT_FINITE)));
            }
            if (slot.isNumber() && !isWithin(slot.withNumber(0))) {
                offer(slot.withNumber(0), plain, "a modulus of 0");
            } else if (slot.value() instanceof Temporal) {
                List<Struct> far =
                        slot.atLandmarks().stream().filter(row -> !isWithin(row)).collect(toList());
                // A range that lies far off as a whole is quick, so it comes first.
                Stream.concat(far.stream().map(this::allAsFar), far.stream())
                        .forEach(row -> offer(row, plain, FAR_TIME));
            }
        }
    }

    private Struct allAsFar(Struct row) {
        Struct allFar = row;
        for (Slot far : slots(row)) {
            for (int i = 0;
                    Bounds.isOfAnotherCentury(far.value()) && i < slots(allFar).size();
                    i++) {
                allFar = slots(allFar).get(i).withValueOf(far).orElse(allFar);
            }
        }
        return allFar;
    }

    private void offer(Struct row, Struct plain, String value) {
        for (Scenario scenario : scenarios(row, plain)) {
            if (endless.contains(value) || runner.isSpent()) {
                return;
            }
            Run run = runner.run(scenario, false);
            if (run.wasStopped()) {
                endless.add(value);
                ledger.advise(
                        EdgeAdvice.NAME,
                        EdgeAdvice.describe(
                                value,
                                String.format(
                                        Locale.ROOT,
                                        "it has not ended after %,d steps of its code: %s",
                                        Probes.MOST_STEPS,
                                        runner.session.describe(scenario))));
            } else if (run.failure == null || !run.failure.fillsTheHeap()) {
                foundInputs.withhold(scenario, value);
            }
        }
    }

    private List<Scenario> scenarios(Struct row, Struct plain) {
        Step odd = new Step(RowKind.INSERT, row, 0);
        Step usual = new Step(RowKind.INSERT, plain, 1);
        List<List<Step>> steps = new ArrayList<>(List.of(List.of(odd)));
        runner.session
                .asAggregate()
                .ifPresent(
                        groups -> {
                            steps.addAll(List.of(List.of(odd, usual), List.of(usual, odd)));
                            if (runner.inTheCopy(groups::abilities).retracts()) {
                                steps.add(List.of(usual, odd, new Step(RowKind.DELETE, row, 0)));
                            }
                        });
        return steps.stream().map(Scenario::new).collect(toList());
    }

    private List<Slot> slots(Struct row) {
        return generator.slots(row).stream()
                .filter(slot -> !generator.isOfTheTest(slot.position()))
                .limit(PLACES)
                .collect(toList());
    }

    private boolean isWithin(Struct row) {
        return foundInputs.bounded(row).equals(row);
    }
}
