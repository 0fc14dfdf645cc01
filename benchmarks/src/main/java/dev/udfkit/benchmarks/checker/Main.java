package dev.udfkit.benchmarks.checker;

import dev.udfkit.processor.UdfkitPlugin;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles generated projects with and without the checker on the class path. Each compilation is a
 * new JVM, as in a build, and is measured by its CPU time. The optional argument is the number of
 * rounds.
 */
public final class Main {
    private static final boolean SMOKE = "1".equals(System.getenv("UDFKIT_SMOKE"));

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : SMOKE ? 1 : 9;
        System.out.printf(
                "javac %s, CPU time, medians of %d rounds%n", Runtime.version().feature(), rounds);
        System.out.printf(
                "%-22s %10s %10s %12s %17s%n",
                "project", "no checker", "checker", "-proc:none", "empty processor");
        measure("functions", SMOKE ? 8 : 200, rounds);
        if (!SMOKE) {
            measure("functions", 2_000, rounds);
            measure("other classes", 1_000, rounds);
        }
    }

    private static void measure(String kind, int classes, int rounds) throws Exception {
        Path directory =
                Files.createDirectories(
                                Path.of(
                                        "benchmarks/target/checker",
                                        kind.replace(' ', '-') + classes))
                        .toAbsolutePath();
        Path files = Projects.write(directory, classes, kind.equals("functions"));
        String flink =
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(
                                entry ->
                                        entry.matches(
                                                ".*flink-(table-common|core|core-api|annotations)-\\d[^/\\\\]*jar"))
                        .collect(Collectors.joining(File.pathSeparator));
        String withChecker = flink + File.pathSeparator + locationOf(UdfkitPlugin.class);
        List<List<String>> setups =
                List.of(
                        List.of("-cp", flink),
                        List.of("-cp", withChecker),
                        List.of("-cp", withChecker, "-proc:none"),
                        List.of(
                                "-cp",
                                flink + File.pathSeparator + EmptyProcessor.register(directory)));

        double[][] seconds = new double[setups.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            // Taking turns to go first spreads the drift of a busy machine over all set-ups.
            for (int turn = 0; turn < setups.size(); turn++) {
                int setup = (round + turn) % setups.size();
                seconds[setup][round] = compile(setups.get(setup), directory, files);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-22s %8.2f s %10.3f %12.3f %17.3f%n",
                classes + " " + kind,
                median(seconds[0]),
                medianRatio(seconds[1], seconds[0]),
                medianRatio(seconds[2], seconds[0]),
                medianRatio(seconds[3], seconds[0]));
    }

    private static double compile(List<String> options, Path directory, Path files)
            throws Exception {
        List<String> command =
                new ArrayList<>(
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                // The second compiler and a parallel collector spend CPU time by
                                // the clock, not by the work.
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-cp",
                                locationOf(TimedJavac.class),
                                TimedJavac.class.getName(),
                                "-g",
                                "-d",
                                directory.resolve("classes").toString(),
                                "@" + files));
        command.addAll(options);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output =
                new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).trim();
        if (process.waitFor() != 0 || !output.matches("\\d+")) {
            throw new IllegalStateException("The project did not compile cleanly:\n" + output);
        }
        return Long.parseLong(output) / 1000.0;
    }

    private static String locationOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    }

    private static double medianRatio(double[] measured, double[] baseline) {
        return median(
                IntStream.range(0, measured.length)
                        .mapToDouble(round -> measured[round] / baseline[round])
                        .toArray());
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
