package dev.udfkit.benchmarks.testkit;

import dev.udfkit.testkit.Plan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Times the first check in a new JVM. */
final class ColdStart {
    private ColdStart() {}

    /** The check is "laws" or "job". */
    static double seconds(String check) throws IOException, InterruptedException {
        Process child =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-cp",
                                System.getProperty("java.class.path"),
                                ColdStart.class.getName(),
                                check)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0) {
            throw new IllegalStateException("The cold run failed:\n" + output);
        }
        return Double.parseDouble(output.lines().reduce((earlier, later) -> later).orElseThrow());
    }

    public static void main(String[] arguments) {
        System.out.println(
                Workloads.seconds(
                        arguments[0].equals("laws")
                                ? Workloads::lawsInMemory
                                : () -> Workloads.oneJob(Plan.GROUP_BY_UPDATING)));
    }
}
