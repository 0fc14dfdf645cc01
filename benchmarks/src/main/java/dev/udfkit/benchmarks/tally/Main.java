package dev.udfkit.benchmarks.tally;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.FilledGroup;
import dev.udfkit.benchmarks.jobs.Jit;
import dev.udfkit.benchmarks.jobs.Job;
import dev.udfkit.benchmarks.jobs.Mode;
import dev.udfkit.benchmarks.jobs.Race;
import dev.udfkit.benchmarks.jobs.Report;
import dev.udfkit.benchmarks.jobs.Rows;
import dev.udfkit.benchmarks.jobs.Values;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Predicate;

/**
 * Prints the figures of docs/benchmarks.md#tallies. Each argument is a regular expression that a
 * row's name must contain, such as {@code Mean}, {@code PRICES} or {@code RocksDB}.
 */
public final class Main {
    private static final String SMOKE_ROWS = "Mean.*PRICES heap row";

    private static final Report REPORT =
            new Report(
                    "Function",
                    "Values",
                    "Backend",
                    "Mode",
                    "Peer ns",
                    "Our ns",
                    "Cost",
                    "Speed-up",
                    "Load");

    private Main() {}

    public static void main(String[] args) throws Exception {
        Predicate<String> wanted = Rows.picked(args, SMOKE_ROWS);
        Jit.skipPlanner();
        for (Contest contest : Contest.values()) {
            for (Values values : contest.series) {
                // One series is enough to show what merging costs. VAR_POP gets it wrong.
                List<Mode> modes =
                        values == Values.PRICES && contest != Contest.VARIANCE
                                ? List.of(Mode.ROW_BY_ROW, Mode.TWO_PHASE)
                                : List.of(Mode.ROW_BY_ROW);
                for (Mode mode : modes) {
                    for (Backend backend : Backend.values()) {
                        if (wanted.test(
                                String.join(
                                        " ",
                                        contest.label,
                                        values.name(),
                                        backend.label,
                                        mode.label))) {
                            race(contest, values, backend, mode);
                        }
                    }
                }
            }
        }
    }

    private static void race(Contest contest, Values values, Backend backend, Mode mode)
            throws Exception {
        try (FilledGroup peerGroup = new FilledGroup(contest.peer, contest.load(values));
                FilledGroup ourGroup = new FilledGroup(contest.ours, contest.load(values));
                Job peer = peerGroup.resume(backend, mode);
                Job ours = ourGroup.resume(backend, mode)) {
            Race race = new Race(peer, ours, contest.peerRounds());
            REPORT.row(
                    contest.label,
                    values,
                    backend.label,
                    mode.label,
                    race.peer.nanosPerRow(),
                    race.ours.nanosPerRow(),
                    race.ratio(),
                    1 / race.ratio(),
                    ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        }
    }
}
