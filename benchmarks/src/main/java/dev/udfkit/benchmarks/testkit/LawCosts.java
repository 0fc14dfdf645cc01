package dev.udfkit.benchmarks.testkit;

import dev.udfkit.testkit.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The laws in memory, against a job for each scenario. */
final class LawCosts {
    private static final int ROUNDS = Main.SMOKE ? 1 : 7;
    private static final int WARM_UP = Main.SMOKE ? 1 : 20;
    private static final int MANY_SCENARIOS = Main.SMOKE ? 20_000 : 2_000_000;

    private LawCosts() {}

    static void print() throws IOException, InterruptedException {
        Main.FIGURES.printf(
                Locale.ROOT,
                "Most live heap: %.1f MB in %,d scenarios, %.1f MB in %,d%n",
                mostLiveHeap(MANY_SCENARIOS / 20),
                MANY_SCENARIOS / 20,
                mostLiveHeap(MANY_SCENARIOS),
                MANY_SCENARIOS);

        List<Double> coldLaws = new ArrayList<>();
        List<Double> coldJob = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            coldLaws.add(ColdStart.seconds("laws"));
            coldJob.add(ColdStart.seconds("job"));
        }
        Main.FIGURES.printf(
                Locale.ROOT,
                "Cold JVM: %,d scenarios in %.2f s, the first job in %.2f s: ratio %.2f%n",
                Workloads.lawsInMemory(),
                Workloads.median(coldLaws),
                Workloads.median(coldJob),
                Workloads.median(coldLaws) / Workloads.median(coldJob));

        List<Double> inMemory = new ArrayList<>();
        List<Double> asJobs = new ArrayList<>();
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            AtomicLong scenarios = new AtomicLong();
            double lawSeconds = Workloads.seconds(() -> scenarios.set(Workloads.lawsInMemory()));
            double jobSeconds = Workloads.seconds(() -> Workloads.oneJob(Plan.GROUP_BY_UPDATING));
            if (round >= 0) {
                inMemory.add(scenarios.get() / lawSeconds);
                asJobs.add(1 / jobSeconds);
            }
        }
        Main.FIGURES.printf(
                Locale.ROOT,
                "Warm JVM: %,.0f scenarios a second in memory, %.1f as a job each: ratio %,.0f%n",
                Workloads.median(inMemory),
                Workloads.median(asJobs),
                Workloads.median(inMemory) / Workloads.median(asJobs));
    }

    private static double mostLiveHeap(int scenarios) {
        CompletableFuture<Void> run =
                CompletableFuture.runAsync(
                        () -> Workloads.withScenarios(scenarios, Workloads::lawsInMemory));
        double most = 0;
        do {
            most = Math.max(most, Workloads.liveHeapMegabytes());
        } while (!run.thenApply(finished -> true)
                .completeOnTimeout(false, 200, TimeUnit.MILLISECONDS)
                .join());
        return most;
    }
}
