package dev.udfkit.benchmarks.testkit;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;

import dev.udfkit.examples.weighted.WeightedAvg;
import dev.udfkit.testkit.Change;
import dev.udfkit.testkit.Plan;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** The checks that are timed, all of them on one aggregate. */
final class Workloads {
    private Workloads() {}

    /** One job with one scenario of 20 changes. */
    static void oneJob(Plan plan) {
        List<Change> changes = new ArrayList<>();
        IntStream.range(0, 14).forEach(i -> changes.add(insert(10, i + 1)));
        IntStream.range(0, 6).forEach(i -> changes.add(delete(10, i + 1)));
        assertThatAggregate(WeightedAvg.class).onCluster(plan).given(changes).returns(10);
    }

    /** Returns the number of scenarios that ran. */
    @CanIgnoreReturnValue
    static long lawsInMemory() {
        return assertThatAggregate(WeightedAvg.class).obeysLaws().scenarios();
    }

    /** Returns the number of plans that ran. */
    @CanIgnoreReturnValue
    static int lawsOnCluster(Plan... plans) {
        return assertThatAggregate(WeightedAvg.class)
                .onCluster(plans)
                .obeysLaws()
                .passedPlans()
                .size();
    }

    static void withScenarios(int count, Runnable work) {
        System.setProperty("udfkit.scenarios", String.valueOf(count));
        try {
            work.run();
        } finally {
            System.clearProperty("udfkit.scenarios");
        }
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static double median(List<Double> samples) {
        return samples.stream().sorted().skip(samples.size() / 2).findFirst().orElseThrow();
    }

    static double liveHeapMegabytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }
}
