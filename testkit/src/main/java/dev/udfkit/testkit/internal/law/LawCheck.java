package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Optional;

/** One law, bound to the function that it examines. */
abstract class LawCheck<B extends Workbench> {
    final B bench;
    private final Law law;

    LawCheck(Law law, B bench) {
        this.law = law;
        this.bench = bench;
    }

    /** Throws a {@link Mismatch} or a {@link FunctionFailure} if the scenario breaks the law. */
    abstract void verify(Scenario scenario);

    /** Completes a sentence that starts with the function's name, for a mismatch. */
    abstract String headline();

    /** In which of Flink's plans this bites, then the usual fix. */
    abstract String advice();

    final Law law() {
        return law;
    }

    Shape shape() {
        return Shape.INSERTS;
    }

    Optional<String> whyNotApplicable() {
        return Optional.empty();
    }

    /** How many scenarios the law needs, given an even share of the run's. */
    int scenarios(int share) {
        return share;
    }

    static Optional<String> unless(boolean applies, String reason) {
        return applies ? Optional.empty() : Optional.of(reason);
    }
}
