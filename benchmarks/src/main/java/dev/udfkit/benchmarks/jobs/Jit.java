package dev.udfkit.benchmarks.jobs;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.ObjectName;

/** Keeps the optimizing compiler off the planner, whose code would queue ahead of the jobs'. */
public final class Jit {
    private static final String DIRECTIVE =
            "[{match: [\"org/apache/calcite/*.*\", \"org/codehaus/*.*\", \"scala/*.*\", \"org/apache/pekko/*.*\","
                    + " \"org/apache/flink/table/planner/*.*\", \"org/apache/flink/table/shaded/*.*\","
                    + " \"org/apache/flink/calcite/*.*\", \"org/apache/flink/table/codesplit/*.*\"], c2: {Exclude: true}}]";

    private Jit() {}

    public static void skipPlanner() throws Exception {
        Path file = Files.writeString(Files.createTempFile("udfkit-benchmark", ".json"), DIRECTIVE);
        ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "compilerDirectivesAdd",
                        new Object[] {new String[] {file.toString()}},
                        new String[] {String[].class.getName()});
        Files.delete(file);
    }
}
