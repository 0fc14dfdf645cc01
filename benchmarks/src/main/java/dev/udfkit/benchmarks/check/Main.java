package dev.udfkit.benchmarks.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.util.FileUtils;

/**
 * Times {@code ./check} from start to end: on a jar, in a comparison with a released one, and on
 * ten times the functions.
 */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        boolean smoke = "1".equals(System.getenv("UDFKIT_SMOKE"));
        Path folder = Files.createTempDirectory("udfkit-benchmark");
        try {
            // This one may also install the kit.
            System.out.printf(
                    Locale.ROOT, "  5 functions, to warm up: %.1f s%n", seconds(5, folder));
            if (!smoke) {
                double few = seconds(50, folder);
                System.out.printf(Locale.ROOT, " 50 functions: %.1f s%n", few);
                double compared =
                        seconds(
                                50,
                                folder,
                                "-Dudfkit.against="
                                        + Functions.jarOf(50, folder.resolve("released")));
                System.out.printf(
                        Locale.ROOT,
                        " 50 functions against a release: %.1f s, %.2f times as long%n",
                        compared,
                        compared / few);
                double many = seconds(500, folder);
                System.out.printf(
                        Locale.ROOT,
                        "500 functions: %.1f s, %.1f times as long%n",
                        many,
                        many / few);
            }
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static double seconds(int count, Path folder, String... options)
            throws IOException, InterruptedException {
        Path jar = Functions.jarOf(count, folder);
        Path log = folder.resolve("log");
        long start = System.nanoTime();
        List<String> command =
                new ArrayList<>(
                        List.of(
                                "./check",
                                jar.toString(),
                                "--batch-mode",
                                "-Dudfkit.reports=" + folder));
        command.addAll(List.of(options));
        new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        String totals = count + " functions: " + Functions.wrongAmong(count) + " with a fault ";
        String output = Files.readString(log);
        if (!output.contains(totals)
                || output.contains("inconclusive")
                || output.contains("not compared")) {
            throw new IllegalStateException(
                    "Expected \"" + totals + "\" and passes, but got:\n" + output);
        }
        return seconds;
    }
}
