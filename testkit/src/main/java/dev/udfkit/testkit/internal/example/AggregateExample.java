package dev.udfkit.testkit.internal.example;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.ExamplePaths;
import dev.udfkit.testkit.internal.memory.Watchdog;
import dev.udfkit.testkit.internal.plan.AggregateHarness;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Bag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One example for an aggregate of any kind. */
public final class AggregateExample {
    private final Subject<?> subject;
    private final AggregateBench bench;
    private final Scenario scenario;
    private volatile @Nullable ExamplePaths paths;

    public AggregateExample(Subject<?> subject, Changelog changelog) {
        this.subject = subject;
        Signature signature = subject.signatureFor(changelog.withoutWatermarks().rows());
        bench = new AggregateBench(Aggregate.of(subject, signature));
        scenario =
                Changelog.asScenario(
                        changelog.read(
                                signature.argumentTypes(),
                                Literals.exact(subject.classLoader()),
                                true));
    }

    public Observations returns(@Nullable Object literal) {
        return verify(Expectation.value(bench, literal));
    }

    public Observations emits(List<?> literals) {
        return verify(Bag.of(Expectation.rows(bench, literals)));
    }

    private Observations verify(@Nullable Object expected) {
        Settings settings = subject.settings();
        Observations observations = new Observations();
        inMemory(
                () -> {
                    bench.probe(scenario.addedRows().subList(0, Math.min(1, scenario.size())));
                    requireRetractForDeletes();
                    paths = new ExamplePaths(bench, scenario);
                });
        if (settings.onCluster) {
            try (bench) {
                new AggregateHarness(bench).verifyExample(scenario, expected, observations);
            }
        }
        inMemory(
                () -> {
                    bench.renew();
                    requireNonNull(paths).verifyPlain(expected);
                    if (!settings.onCluster) {
                        // The metrics are those of one pass over the rows, not of every path.
                        Metrics metrics = bench.renew();
                        observations.metrics(() -> metrics);
                        requireNonNull(paths).verify(expected);
                    }
                });
        return observations;
    }

    /**
     * Passing on the surviving rows alone would say nothing about the deletes that the test wrote.
     */
    private void requireRetractForDeletes() {
        if (scenario.hasRetractions()
                && !bench.abilities().retracts()
                && subject.settings().plans.isEmpty()) {
            throw new Report(
                            subject.name()
                                    + " cannot take deletes or updates: "
                                    + bench.abilities().whyNoRetract().orElseThrow()
                                    + ".")
                    .fact("rows", scenario)
                    .paragraph(
                            "Flink would reject it on updating input. Add a retract method, or give inserts only.")
                    .toError(null);
        }
    }

    private void inMemory(Runnable work) {
        Watchdog watchdog = new Watchdog(subject.settings().scenarioTimeout());
        watchdog.run(
                () -> {
                    try (bench) {
                        work.run();
                    } catch (Mismatch mismatch) {
                        Report report =
                                new Report(subject.name() + " gives a wrong result" + path() + ".")
                                        .fact("rows", scenario);
                        mismatch.addTo(report);
                        throw report.paragraph(bench.trace()).toError(null);
                    } catch (FunctionFailure failure) {
                        throw new Report(subject.name() + " " + failure.describe())
                                .paragraph("It does so" + path() + ".")
                                .fact("rows", scenario)
                                .paragraph(bench.trace())
                                .toError(failure.thrown());
                    }
                },
                stuck ->
                        new Report(subject.name() + " " + watchdog.describeTimeout() + path() + ".")
                                .fact("rows", scenario)
                                .paragraph(bench.trace())
                                .toError(stuck));
    }

    private String path() {
        ExamplePaths current = paths;
        return current == null ? " before any row" : " " + current.current();
    }
}
