package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Catches failures and holds them to the checked-in reports. */
public final class Reports {
    private static final Path DIRECTORY = Path.of("src/test/resources/reports");

    private Reports() {}

    /** The failure of a check that must fail. */
    public static AssertionError failureOf(Runnable check) {
        try {
            check.run();
        } catch (AssertionError failure) {
            return failure;
        }
        throw new AssertionError("The check passed, but should have failed.");
    }

    /**
     * With {@code -Dreports.rewrite=true} the file is written instead, to be reviewed as a diff.
     */
    public static void assertMatchesFile(String name, String report) {
        Path file = DIRECTORY.resolve(name + ".txt");
        try {
            if (Boolean.getBoolean("reports.rewrite")) {
                Files.createDirectories(DIRECTORY);
                Files.writeString(file, report + "\n");
            }
            assertThat(report + "\n").isEqualTo(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs with a system property set. Tests that do so must not run in parallel. */
    public static void withProperty(String name, Object value, Runnable work) {
        System.setProperty(name, value.toString());
        try {
            work.run();
        } finally {
            System.clearProperty(name);
        }
    }

    /** Runs on three seeds, or on as many as {@code -Dseeds} asks for. */
    public static void onSeeds(Runnable check) {
        IntStream.rangeClosed(1, Integer.getInteger("seeds", 3))
                .forEach(seed -> withProperty("udfkit.seed", seed, check));
    }

    /** A second JVM on the same class path, as a forked test would be. */
    public static ProcessBuilder java(Class<?> main, String... options) {
        List<String> command =
                new ArrayList<>(
                        List.of(
                                ProcessHandle.current().info().command().orElseThrow(),
                                "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
