package dev.udfkit.benchmarks.ordered;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.FilledGroup;
import dev.udfkit.benchmarks.jobs.Job;
import dev.udfkit.benchmarks.jobs.Load;
import dev.udfkit.benchmarks.jobs.Mode;
import dev.udfkit.benchmarks.jobs.Query;
import dev.udfkit.benchmarks.jobs.Race;
import dev.udfkit.benchmarks.jobs.Report;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Prints what ordered state costs beside Flink's built-in aggregates. */
final class AgainstBuiltIns {
    private static final List<Integer> SIZES = List.of(10, 1_000, 10_000, 100_000);

    private final Predicate<String> wanted;

    AgainstBuiltIns(Predicate<String> wanted) {
        this.wanted = wanted;
    }

    void printSpeed() throws Exception {
        Report report =
                new Report(
                        "Against",
                        "Values",
                        "Backend",
                        "Mode",
                        "Built-in ns",
                        "Ordered ns",
                        "Speed-up",
                        "Whole process");
        for (Contest contest : Contest.values()) {
            for (int size : SIZES) {
                printSpeed(report, contest, size);
            }
        }
    }

    void printSize() throws Exception {
        Report report = new Report("Against", "Values", "Heap checkpoint", "Savepoint");
        for (Contest contest :
                List.of(Contest.RANDOM_MAX, Contest.RANDOM_MAX_STRING, Contest.MEDIAN)) {
            for (int size : SIZES) {
                if (wanted.test("size " + contest.label + " " + size)) {
                    try (FilledGroup peer = new FilledGroup(contest.builtIn(), contest.load(size));
                            FilledGroup ours =
                                    new FilledGroup(contest.ordered(), contest.load(size))) {
                        report.row(
                                contest.label,
                                size,
                                (double) ours.heapBytes / peer.heapBytes,
                                (double) ours.canonicalBytes / peer.canonicalBytes);
                    }
                }
            }
        }
    }

    /** Grows one group in one job. The heap backend is the control: there growth has to show. */
    void printMemory() throws Exception {
        Report report = new Report("Median of", "Backend", "Live heap, KB");
        Query median = Contest.MEDIAN.ordered();
        Load growing = Contest.MEDIAN.load(Integer.MAX_VALUE);
        for (Backend backend : Backend.values()) {
            if (!wanted.test("memory " + backend.label)) {
                continue;
            }
            try (Job job = new Job(median, growing, backend, Mode.ROW_BY_ROW, null)) {
                for (int size = 10_000, held = 0; size <= 1_000_000; held = size, size *= 10) {
                    job.run(size - held);
                    report.row(size, backend.label, liveHeap() / 1024);
                }
            }
        }
    }

    private void printSpeed(Report report, Contest contest, int size) throws Exception {
        List<Map.Entry<Backend, Mode>> settings = new ArrayList<>();
        List<Mode> modes =
                contest == Contest.RANDOM_MAX
                        ? List.of(Mode.ROW_BY_ROW, Mode.TWO_PHASE, Mode.TTL)
                        : List.of(Mode.ROW_BY_ROW, Mode.TWO_PHASE);
        for (Mode mode : modes) {
            for (Backend backend : Backend.values()) {
                if (wanted.test(
                        String.join(
                                " ",
                                "speed",
                                contest.label,
                                "" + size,
                                backend.label,
                                mode.label))) {
                    settings.add(Map.entry(backend, mode));
                }
            }
        }
        if (settings.isEmpty()) {
            return;
        }
        try (FilledGroup builtIn = new FilledGroup(contest.builtIn(), contest.load(size));
                FilledGroup ordered = new FilledGroup(contest.ordered(), contest.load(size))) {
            for (Map.Entry<Backend, Mode> setting : settings) {
                try (Job peer = builtIn.resume(setting.getKey(), setting.getValue());
                        Job ours = ordered.resume(setting.getKey(), setting.getValue())) {
                    Race race = new Race(peer, ours);
                    report.row(
                            contest.label,
                            size,
                            setting.getKey().label,
                            setting.getValue().label,
                            race.peer.nanosPerRow(),
                            race.ours.nanosPerRow(),
                            1 / race.ratio(),
                            race.peer.processNanosPerRow() / race.ours.processNanosPerRow());
                }
            }
        }
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
