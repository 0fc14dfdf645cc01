package dev.udfkit.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** A request to udfkit-runner, and the JVM that answers it. */
final class RunnerProcess {
    private static final Pattern LINE =
            Pattern.compile("\\[(INFO|WARNING|ERROR|FAILURE)] (.*)", Pattern.DOTALL);

    private final List<Path> classPath;
    private final Properties request = new Properties();
    private int modules;

    RunnerProcess(List<Path> classPath) {
        this.classPath = classPath;
    }

    /** Null leaves the key as it is. */
    void set(String key, @Nullable Object value) {
        if (value != null) {
            request.setProperty(key, value.toString());
        }
    }

    void setPaths(String key, Collection<Path> paths) {
        set(key, join(paths));
    }

    /** The classes are a folder or a jar. The jar, if there is one, is what goes to a cluster. */
    void addModule(
            String name,
            Path classes,
            @Nullable Path jar,
            List<Path> libraries,
            List<Path> sources) {
        String prefix = "module." + modules++ + ".";
        set(prefix + "name", name);
        set(prefix + "classes", classes);
        set(prefix + "jar", jar);
        setPaths(prefix + "libraries", libraries);
        setPaths(prefix + "sources", sources);
    }

    /**
     * The project's dependencies, less the parts of Flink that the runner has in its own version.
     */
    List<Path> librariesOf(MavenProject project) {
        Set<String> own =
                classPath.stream()
                        .map(jar -> String.valueOf(jar.getFileName()).replaceFirst("-\\d.*", ""))
                        .collect(toSet());
        return project.getArtifacts().stream()
                .filter(
                        artifact ->
                                artifact.getFile() != null
                                        && artifact.getArtifactHandler().isAddedToClasspath())
                .filter(
                        artifact ->
                                !FlinkChoice.isFlinks(artifact)
                                        || !own.contains(
                                                artifact.getArtifactId()
                                                        .replaceFirst("_2\\.\\d+$", "")))
                .map(artifact -> artifact.getFile().toPath())
                .collect(toList());
    }

    void run(String goal, Log log) throws MojoExecutionException, MojoFailureException {
        try {
            Path scratch = Files.createTempDirectory("udfkit").toAbsolutePath();
            Thread onInterrupt = new Thread(() -> delete(scratch));
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try {
                run(goal, scratch.resolve("request.properties"), log);
            } finally {
                delete(scratch);
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
            }
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot run udfkit's runner: " + e, e);
        }
    }

    private void run(String goal, Path file, Log log)
            throws IOException, MojoExecutionException, MojoFailureException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            request.store(writer, null);
        }
        ProcessBuilder builder =
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "dev.udfkit.runner.internal.Main",
                        goal,
                        file.toString());
        // A command line may be too short for it.
        builder.environment().put("CLASSPATH", join(classPath));
        Process process = builder.redirectErrorStream(true).start();
        StringJoiner failure = new StringJoiner(System.lineSeparator());
        try (BufferedReader output =
                new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            output.lines().forEach(line -> relay(line, log, failure));
            int status = process.onExit().join().exitValue();
            if (failure.length() > 0) {
                throw new MojoFailureException(failure.toString());
            } else if (status != 0) {
                throw new MojoExecutionException(
                        "udfkit's runner ended with status " + status + ". Its output is above.");
            }
        } finally {
            process.destroy();
        }
    }

    /** Follows no link that a function may have left. */
    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException stillInUse) {
            // What is left is in the system's temporary folder, and no reason to fail.
        }
    }

    private static void relay(String line, Log log, StringJoiner failure) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            log.info(line);
            return;
        }
        Map<String, Consumer<String>> levels =
                Map.of("WARNING", log::warn, "ERROR", log::error, "FAILURE", failure::add);
        levels.getOrDefault(parts.group(1), log::info).accept(parts.group(2));
    }

    private static String join(Collection<Path> paths) {
        return paths.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
