package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import dev.udfkit.testkit.internal.laws.environment.Machine;
import dev.udfkit.testkit.internal.laws.environment.OtherJvm;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Two machines that differ in one respect give the same results. */
abstract class MachineLaw extends ProductionLaw<Session<?>> {
    private static final int SCENARIOS = 300;

    private final List<Machine> machines;

    MachineLaw(Session<?> session, Machine first, Machine second, String advice) {
        super(session, advice);
        this.machines = List.of(first, second);
    }

    /** Where the function may come to depend on the machine. If nowhere, no JVM is started. */
    abstract Optional<String> suspect();

    abstract String headline();

    /** Whether the code asks for this by name, so that it is only advice. */
    boolean isMeant() {
        return false;
    }

    /** Says in a few words how the machine differs. */
    abstract String label(Machine machine);

    @Override
    final Verdict experiment() {
        Optional<String> suspect = suspect();
        if (suspect.isEmpty()) {
            return NO_SUSPECT;
        } else if (session.code().effects().outside().isPresent()) {
            return Verdict.undecided(
                    "it reaches the network, a database or a process, and another JVM would lack any mocks");
        }
        session.budget().beforeOpen();
        List<Scenario> scenarios = new ArrayList<>(accepted(SCENARIOS).keySet());
        scenarios.sort(Comparator.comparing(scenario -> scenario.toString().length()));
        if (scenarios.isEmpty()) {
            return NO_ROWS;
        }
        try {
            List<List<@Nullable Object>> answers = OtherJvm.run(session, scenarios, machines);
            for (int i = 0; i < scenarios.size(); i++) {
                Scenario scenario = scenarios.get(i);
                Object first = answers.get(0).get(i);
                Object second = answers.get(1).get(i);
                if (differ(first, second, scenario)) {
                    // With state, the answer may depend on the scenarios before it.
                    if (differ(
                            first,
                            OtherJvm.run(session, scenarios, machines.subList(0, 1)).get(0).get(i),
                            scenario)) {
                        return Verdict.undecided("its results differ even on one machine");
                    }
                    Verbatim actual =
                            new Verbatim(
                                    ValueText.of(second) + " (" + label(machines.get(1)) + ")");
                    return Verdict.of(
                            broken(headline(), Verdict.wrong(first, label(machines.get(0)), actual))
                                    .about(scenario)
                                    .fact("input", session.describe(scenario))
                                    .fact("see", suspect.get())
                                    .ranked(isMeant() ? Grade.ADVICE : Grade.WRONG));
                }
            }
            return answers.get(0).stream().allMatch(Verbatim.class::isInstance)
                    ? Verdict.undecided("it takes no row in another JVM")
                    : Verdict.PASSED;
        } catch (IOException e) {
            return Verdict.undecided("it does not run in another JVM: " + e.getMessage());
        }
    }

    /** Small numbers would keep all times near the epoch. */
    @Override
    final Shape shape() {
        return super.shape().withAnyNumbers();
    }

    @Override
    final Optional<String> whyNotApplicable() {
        return unless(
                session.target().subject().isDeterministic(),
                "it does not claim to be deterministic");
    }

    private boolean differ(@Nullable Object first, @Nullable Object second, Scenario scenario) {
        if (first instanceof Verbatim || second instanceof Verbatim) {
            return !(first instanceof Verbatim && second instanceof Verbatim)
                    && !hasSkippedTime(scenario.addedRows());
        }
        return judge.agrees(first, "", second, scenario).fails()
                && !hasSkippedTime(Arrays.asList(scenario.addedRows(), first, second));
    }

    /** Flink's own conversion moves such a time, whatever the function does. */
    private boolean hasSkippedTime(Object values) {
        return PlainValues.leaves(values)
                .anyMatch(
                        leaf ->
                                leaf instanceof LocalDateTime
                                        && machines.get(0).skips((LocalDateTime) leaf));
    }
}
