package dev.udfkit.archetype;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The kit as this build made it, installed in a local repository that only the tests see. */
final class Kit {
    static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
    static final String VERSION = System.getProperty("udfkit.version");
    static final String FLINK_VERSION = System.getProperty("flink.version");

    private static final Map<String, String> POMS =
            Map.of("udfkit-parent", ".", "udfkit-bom", "bom", "udfkit-starter", "starter");
    private static final Map<String, String> JARS =
            Map.of(
                    "udfkit-processor", "sdk/processor",
                    "udfkit-sdk", "sdk/core",
                    "udfkit-testkit", "testkit",
                    "udfkit-runner", "runner",
                    "udfkit-maven-plugin", "maven-plugin",
                    "udfkit-archetype", "archetype");

    private static Path repository;

    private Kit() {}

    static Command mvn(Path folder, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("maven.home"), "bin", "mvn").toString());
        words.add("--no-transfer-progress");
        words.add("-Dmaven.repo.local=" + repository());
        words.addAll(arguments);
        return new Command(folder, words)
                .with("MAVEN_OPTS", "")
                .with("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    }

    static Command generate(Path folder, String... options)
            throws IOException, InterruptedException {
        return generate(VERSION, folder, options);
    }

    static Command generate(String version, Path folder, String... options)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.add("org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate");
        arguments.add("-DarchetypeCatalog=local");
        arguments.add("-DarchetypeGroupId=dev.udfkit");
        arguments.add("-DarchetypeArtifactId=udfkit-archetype");
        arguments.add("-DarchetypeVersion=" + version);
        return mvn(folder, arguments);
    }

    /** Builds an earlier release from the checkout's history, and installs it beside this one. */
    static void installRelease(String commit) throws IOException, InterruptedException {
        Path folder = Scratch.folder();
        new Command(CHECKOUT, List.of("git", "archive", "--output", folder + "/kit.tar", commit))
                .succeeds();
        new Command(folder, List.of("tar", "--extract", "--file", "kit.tar")).succeeds();
        mvn(
                        folder,
                        List.of(
                                "-B",
                                "install",
                                "-Dquick",
                                "-Dmaven.test.skip",
                                "-pl",
                                "archetype",
                                "-am"))
                .succeeds();
    }

    private static synchronized Path repository() throws IOException, InterruptedException {
        if (repository == null) {
            Path folder = Scratch.folder();
            new Command(CHECKOUT, List.of("bash", ".ci/scratch-repository", folder.toString()))
                    .succeeds();
            for (Map.Entry<String, String> module : POMS.entrySet()) {
                install(folder, module.getKey(), module.getValue(), false);
            }
            for (Map.Entry<String, String> module : JARS.entrySet()) {
                install(folder, module.getKey(), module.getValue(), true);
            }
            repository = folder;
        }
        return repository;
    }

    private static void install(Path repository, String artifact, String module, boolean hasJar)
            throws IOException {
        Path from = CHECKOUT.resolve(module);
        Path to =
                Files.createDirectories(
                        repository.resolve("dev/udfkit/" + artifact + "/" + VERSION));
        String name = artifact + "-" + VERSION;
        Files.copy(from.resolve("pom.xml"), to.resolve(name + ".pom"));
        if (hasJar) {
            Files.copy(from.resolve("target/" + name + ".jar"), to.resolve(name + ".jar"));
        }
    }
}
