package dev.udfkit.benchmarks.testkit;

import dev.udfkit.testkit.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** Many scenarios in one job, and all plans, against one job with one scenario. */
final class PlanCosts {
    private static final int ROUNDS = Main.SMOKE ? 1 : 9;
    private static final int WARM_UP = Main.SMOKE ? 0 : 20;

    private PlanCosts() {}

    static void print() {
        List<Double> oneScenario = new ArrayList<>();
        List<Double> manyScenarios = new ArrayList<>();
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            double one = Workloads.seconds(() -> Workloads.oneJob(Plan.TWO_PHASE_2));
            double many =
                    Workloads.seconds(
                            () ->
                                    Workloads.withScenarios(
                                            500, () -> Workloads.lawsOnCluster(Plan.TWO_PHASE_2)));
            if (round >= 0) {
                oneScenario.add(one);
                manyScenarios.add(many);
            }
        }
        double job = Workloads.median(oneScenario);
        Main.FIGURES.printf(
                Locale.ROOT,
                "One plan: 1 scenario in %.3f s, 500 in %.3f s: ratio %.2f%n",
                job,
                Workloads.median(manyScenarios),
                Workloads.median(manyScenarios) / job);

        for (int run = 1; run <= (Main.SMOKE ? 0 : 3); run++) {
            AtomicInteger plans = new AtomicInteger();
            double all = Workloads.seconds(() -> plans.set(Workloads.lawsOnCluster()));
            Main.FIGURES.printf(
                    Locale.ROOT,
                    "All %d plans, run %d: %.1f s, as much as %.0f jobs of one scenario%n",
                    plans.get(),
                    run,
                    all,
                    all / job);
        }
    }
}
