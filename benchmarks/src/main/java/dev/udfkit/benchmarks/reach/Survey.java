package dev.udfkit.benchmarks.reach;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The lines that the laws run of other people's functions, and the time that they take. */
final class Survey {
    private static final int SEED = 7919;
    private static final int ROUNDS = 3;

    private Survey() {}

    static void print(Path list) throws IOException, InterruptedException {
        List<LawsRun> runs = new ArrayList<>();
        for (String line : Files.readAllLines(list)) {
            String[] fields = line.split("\t", -1);
            if (fields.length < 2) {
                throw new IllegalArgumentException(
                        "Each line of "
                                + list
                                + " needs a class, a tab and a class path, but one is '"
                                + line
                                + "'.");
            }
            LawsRun run = LawsRun.of(fields[0], fields[1], SEED, ROUNDS);
            runs.add(run);
            System.out.printf(
                    Locale.ROOT,
                    "%-40s %3d/%-3d %5.2f s cold %5.2f s warm  %s%n",
                    fields[0].replaceFirst(".*\\.", ""),
                    run.linesRun,
                    run.lines,
                    run.coldSeconds,
                    run.lastSeconds,
                    run.verdict);
        }
        System.out.printf(
                Locale.ROOT,
                "%d of %d have 80%% of their lines run. Warm median %.2f s, slowest cold run %.2f s.%n",
                runs.stream()
                        .filter(run -> run.lines > 0 && 5 * run.linesRun >= 4 * run.lines)
                        .count(),
                runs.size(),
                runs.stream()
                        .mapToDouble(run -> run.lastSeconds)
                        .sorted()
                        .skip(runs.size() / 2)
                        .findFirst()
                        .orElseThrow(),
                runs.stream().mapToDouble(run -> run.coldSeconds).max().orElseThrow());
    }
}
