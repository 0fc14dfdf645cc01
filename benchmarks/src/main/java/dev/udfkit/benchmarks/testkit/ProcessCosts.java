package dev.udfkit.benchmarks.testkit;

import static dev.udfkit.testkit.UdfAssertions.assertThatProcess;
import static dev.udfkit.testkit.UdfAssertions.insert;

import dev.udfkit.examples.sessions.Sessions;
import dev.udfkit.testkit.Change;
import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.ProcessAssert;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The laws of a process table function in Flink's operator, against a job for each timeline. */
final class ProcessCosts {
    private static final int ROUNDS = Main.SMOKE ? 1 : 7;
    private static final int WARM_UP = Main.SMOKE ? 0 : 10;

    private ProcessCosts() {}

    static void print() {
        List<Double> checks = new ArrayList<>();
        List<Double> jobs = new ArrayList<>();
        AtomicLong scenarios = new AtomicLong();
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            double check =
                    Workloads.seconds(
                            () ->
                                    scenarios.set(
                                            assertThatProcess(Sessions.class)
                                                    .obeysLaws()
                                                    .scenarios()));
            // An example always runs in memory first, which is taken off.
            double job =
                    Workloads.seconds(() -> oneTimeline(sessions().onCluster(Plan.PROCESS)))
                            - Workloads.seconds(() -> oneTimeline(sessions()));
            if (round >= 0) {
                checks.add(check);
                jobs.add(job);
            }
        }
        double inMemory = scenarios.get() / Workloads.median(checks);
        Main.FIGURES.printf(
                Locale.ROOT,
                "Warm JVM: a default check of %,d timelines in %.2f s, a job in %.3f s: ratio %,.0f%n",
                scenarios.get(),
                Workloads.median(checks),
                Workloads.median(jobs),
                inMemory * Workloads.median(jobs));
    }

    private static ProcessAssert sessions() {
        return assertThatProcess(Sessions.class)
                .withColumns("visitor INT, ts TIMESTAMP_LTZ(3)")
                .withKey("visitor")
                .ignoring(Law.RECOVERY, "it is no part of the job")
                .ignoring(Law.STATE_BACKENDS, "it is no part of the job");
    }

    private static void oneTimeline(ProcessAssert check) {
        List<Change> clicks =
                IntStream.range(0, 20)
                        .mapToObj(i -> insert(i % 3, Instant.ofEpochSecond(25L * i)))
                        .collect(Collectors.toList());
        check.given(clicks).succeeds();
    }
}
