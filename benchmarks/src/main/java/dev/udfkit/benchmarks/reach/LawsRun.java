package dev.udfkit.benchmarks.reach;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The laws on one function with no settings, in a JVM of its own with a heap of 512 MB. */
final class LawsRun {
    private static final String MARK = "result\t";

    final String verdict;
    final int linesRun;
    final int lines;
    final double coldSeconds;
    final double lastSeconds;

    private LawsRun(List<String> fields) {
        verdict = fields.get(0);
        linesRun = Integer.parseInt(fields.get(1));
        lines = Integer.parseInt(fields.get(2));
        coldSeconds = Double.parseDouble(fields.get(3));
        lastSeconds = Double.parseDouble(fields.get(4));
    }

    static LawsRun of(String function, String classPath, int seed, int rounds)
            throws IOException, InterruptedException {
        Process child =
                java(
                                classPath,
                                "-Xmx512m",
                                "-Dudfkit.seed=" + seed,
                                LawsRun.class.getName(),
                                function,
                                String.valueOf(rounds))
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0 || !output.contains(MARK)) {
            throw new IllegalStateException(
                    "The laws have crashed on " + function + ":\n" + output);
        }
        return new LawsRun(
                List.of(
                        output.substring(output.lastIndexOf(MARK) + MARK.length())
                                .trim()
                                .split("\t", -1)));
    }

    /** The kit's own libraries come first, as in a test. */
    static ProcessBuilder java(String classPath, String... arguments) {
        String absolute =
                Stream.of(System.getProperty("java.class.path"), classPath)
                        .flatMap(Pattern.compile(File.pathSeparator)::splitAsStream)
                        .map(entry -> Path.of(entry).toAbsolutePath().toString())
                        .collect(joining(File.pathSeparator));
        List<String> command =
                new ArrayList<>(
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-cp",
                                absolute));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    boolean foundAFault() {
        return !verdict.equals("passes") && !verdict.equals("asks for values");
    }

    public static void main(String[] arguments) throws ClassNotFoundException {
        Class<?> function = Class.forName(arguments[0]);
        List<Result> results = new ArrayList<>();
        List<Double> seconds = new ArrayList<>();
        String verdict = "";
        for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
            long start = System.nanoTime();
            verdict = check(function, results);
            seconds.add((System.nanoTime() - start) / 1e9);
        }
        Optional<Coverage> coverage = results.get(0).coverage();
        System.out.println(
                MARK
                        + Stream.of(
                                        verdict,
                                        coverage.map(Coverage::linesRun).orElse(0),
                                        coverage.map(Coverage::lines).orElse(0),
                                        seconds.get(0),
                                        seconds.get(seconds.size() - 1))
                                .map(String::valueOf)
                                .collect(joining("\t")));
        // The function may have left threads behind.
        System.exit(0);
    }

    private static String check(Class<?> function, List<Result> results) {
        Result result =
                FunctionCheck.laws(
                        Definition.of(FunctionKind.of(function), function), Options.NONE);
        results.add(result);
        String laws =
                result.failures().stream()
                        .filter(finding -> finding.grade() != Grade.INCONCLUSIVE)
                        .map(finding -> finding.trial().isEmpty() ? "fails" : finding.trial())
                        .distinct()
                        .collect(joining(", "));
        return result.passes() ? "passes" : laws.isEmpty() ? "asks for values" : laws;
    }
}
