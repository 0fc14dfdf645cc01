package dev.udfkit.testkit.internal.core.flink;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a JVM like this one, in which a user's function can run. */
public final class ChildJvm {
    private ChildJvm() {}

    /**
     * It keeps the optimizing compiler, without which a loop in a static initializer can take a
     * hundred times as long.
     */
    public static ProcessBuilder of(
            List<String> options, String classPath, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:-OmitStackTraceInFastThrow"));
        command.addAll(ClusterJvm.OPTIONS);
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        // A command line may be too short for it.
        builder.environment().put("CLASSPATH", classPath);
        return builder;
    }
}
