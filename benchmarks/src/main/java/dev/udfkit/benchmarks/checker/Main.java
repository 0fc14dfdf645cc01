package dev.udfkit.benchmarks.checker;

import dev.udfkit.benchmarks.checker.Projects.Kind;
import dev.udfkit.benchmarks.checker.TimedJavac.Caller;
import dev.udfkit.processor.UdfkitPlugin;
import dev.udfkit.sdk.SqlFunction;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles generated projects with and without the checker on the class path. Each compilation is a
 * new JVM, as in a build, and is measured by its CPU time. The optional arguments are the number of
 * rounds, a regular expression that picks rows, and options for those JVMs.
 */
public final class Main {
    private static final boolean SMOKE = "1".equals(System.getenv("UDFKIT_SMOKE"));

    /**
     * The second compiler and a parallel collector spend CPU time by the clock, not by the work.
     */
    private static final List<String> STEADY_JVM =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final int rounds;
    private final Pattern rows;
    private final List<String> jvmOptions;

    private Main(List<String> arguments) {
        rounds = !arguments.isEmpty() ? Integer.parseInt(arguments.get(0)) : SMOKE ? 1 : 15;
        rows = Pattern.compile(arguments.size() > 1 ? arguments.get(1) : "");
        jvmOptions = arguments.size() > 2 ? arguments.subList(2, arguments.size()) : STEADY_JVM;
    }

    public static void main(String[] arguments) throws Exception {
        new Main(List.of(arguments)).run();
    }

    private void run() throws Exception {
        System.out.printf(
                "javac %s %s, CPU time, medians of %d rounds%n",
                Runtime.version().feature(), jvmOptions, rounds);
        System.out.printf("%-34s %11s %8s%n", "project", "javac alone", "checker");
        for (Caller caller : Caller.values()) {
            for (Kind kind :
                    SMOKE ? List.of(Kind.FUNCTIONS, Kind.METHODS) : List.of(Kind.values())) {
                for (int classes : SMOKE ? List.of(8) : List.of(200, 2_000)) {
                    measure(caller, kind, classes);
                }
            }
        }
    }

    private void measure(Caller caller, Kind kind, int classes) throws Exception {
        String row = classes + " " + kind.label + ", " + caller;
        if (!rows.matcher(row).find()) {
            return;
        }
        Path directory =
                Files.createDirectories(
                                Path.of(
                                        "benchmarks/target/checker",
                                        kind.label.replace(' ', '-') + classes))
                        .toAbsolutePath();
        Path sources = Projects.write(directory, classes, kind);
        String flink =
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(
                                entry ->
                                        entry.matches(
                                                ".*flink-(table-common|core|core-api|annotations)-\\d[^/\\\\]*jar"))
                        .collect(Collectors.joining(File.pathSeparator));
        String libraries =
                kind == Kind.METHODS
                        ? flink + File.pathSeparator + locationOf(SqlFunction.class)
                        : flink;
        List<String> classPaths =
                List.of(libraries, libraries + File.pathSeparator + locationOf(UdfkitPlugin.class));
        Path generated = Files.createDirectories(directory.resolve("generated"));
        if (kind == Kind.METHODS) {
            compile(caller, sources, classPaths.get(1));
        }
        // Javac alone gets the generated functions as sources, as if someone had written them.
        List<Path> sourceLists = List.of(Projects.withGenerated(sources, generated), sources);

        double[][] seconds = new double[classPaths.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            // Taking turns to go first spreads the drift of a busy machine over all set-ups.
            for (int turn = 0; turn < classPaths.size(); turn++) {
                int setup = (round + turn) % classPaths.size();
                seconds[setup][round] =
                        compile(caller, sourceLists.get(setup), classPaths.get(setup));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-34s %9.2f s %8.3f%n",
                row,
                median(seconds[0]),
                medianRatio(seconds[1], seconds[0]));
    }

    private double compile(Caller caller, Path sources, String classPath) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", locationOf(TimedJavac.class), TimedJavac.class.getName()));
        command.addAll(List.of(caller.name(), sources.toString(), "-g", "-cp", classPath));
        command.addAll(List.of("-d", sources.resolveSibling("classes").toString()));
        command.addAll(List.of("-s", sources.resolveSibling("generated").toString()));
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
