package dev.udfkit.benchmarks.testkit;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.udfkit.testkit.Plan;
import java.lang.management.ManagementFactory;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** Threads, heap and open files over hundreds of jobs, in all plans in turn. */
final class Soak {
    private static final int JOBS = Main.SMOKE ? 4 : 700;
    private static final int SAMPLE_EVERY = Main.SMOKE ? 2 : 100;

    private Soak() {}

    static void print() {
        List<Plan> plans = List.copyOf(EnumSet.range(Plan.GROUP_BY, Plan.SAVEPOINT));
        Main.FIGURES.println("jobs  threads  live heap  open files");
        for (int job = 1; job <= JOBS; job++) {
            Workloads.oneJob(plans.get(job % plans.size()));
            if (job % SAMPLE_EVERY == 0) {
                Main.FIGURES.printf(
                        Locale.ROOT,
                        "%4d  %7d  %6.0f MB  %10d%n",
                        job,
                        ManagementFactory.getThreadMXBean().getThreadCount(),
                        Workloads.liveHeapMegabytes(),
                        ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                                .getOpenFileDescriptorCount());
            }
        }
    }
}
