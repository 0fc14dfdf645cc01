package dev.udfkit.archetype;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/** A user's Maven project. */
record Project(Path folder) {
    static final String SOURCES = "src/main/java/org/acme/udf/";

    private static Project generated;
    private static Project verified;

    /** A new project, with coordinates and a folder as awkward as ordinary ones get. */
    static synchronized Project generated() throws IOException, InterruptedException {
        if (generated == null) {
            Path parent = Scratch.folder();
            Kit.generate(
                            parent,
                            "--batch-mode",
                            "-DgroupId=com.acme-corp",
                            "-DartifactId=shop-functions",
                            "-Dversion=1.0",
                            "-Dpackage=org.acme.udf")
                    .succeeds();
            generated = new Project(parent.resolve("shop-functions"));
        }
        return copyOf(generated.folder);
    }

    /**
     * A new project after {@code mvn verify} on this build's Flink. Tests share it, and must not
     * change it.
     */
    static synchronized Project verified() throws IOException, InterruptedException {
        if (verified == null) {
            Project project = generated();
            project.mvn("verify", "-Dflink.version=" + Kit.FLINK_VERSION).succeeds();
            verified = project;
        }
        return verified;
    }

    static Project copyOf(Path original) throws IOException {
        Path folder = Scratch.folder().resolve("Ada's functions");
        FileUtils.copyDirectory(original.toFile(), folder.toFile());
        return new Project(folder);
    }

    Command mvn(String... arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(arguments));
        words.add("--batch-mode");
        return Kit.mvn(folder, words);
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    Path jar() throws IOException {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(file("target"), "*.jar")) {
            return StreamSupport.stream(jars.spliterator(), false)
                    .filter(jar -> !jar.getFileName().toString().startsWith("original-"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Replaces the one place in a file that has this text, and returns the number of its line. */
    long edit(String name, String from, String to) throws IOException {
        String text = Files.readString(file(name));
        assertThat(text).containsOnlyOnce(from);
        Files.writeString(file(name), text.replace(from, to));
        return text.substring(0, text.indexOf(from) + 1).lines().count();
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(file(name).getParent());
        Files.writeString(file(name), text);
    }

    void addDependency(String xml) throws IOException {
        edit("pom.xml", "</dependencies>", xml + "</dependencies>");
    }

    void addDependency(String group, String artifact, String more) throws IOException {
        addDependency(
                "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>%s</dependency>"
                        .formatted(group, artifact, more));
    }

    List<String> entries() throws IOException {
        try (ZipFile zip = new ZipFile(jar().toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    String entry(String name) throws IOException {
        try (ZipFile zip = new ZipFile(jar().toFile())) {
            return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
        }
    }

    List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .toList();
        }
    }
}
