package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the script refuses, on a PATH of stand-ins. {@code .ci/checks} runs it to the end. */
class QuickstartIT {
    private Path folder;
    private Path tools;

    @BeforeEach
    void installTools() throws IOException {
        folder = Scratch.folder();
        tools = Scratch.folder();
        Files.createSymbolicLink(tools.resolve("ls"), Path.of("/bin/ls"));
        Files.createSymbolicLink(tools.resolve("cat"), Path.of("/bin/cat"));
        install("javac", "javac 17.0.2");
        install("mvn", "Apache Maven 3.6.3");
    }

    @Test
    void namesAMissingJdk() throws Exception {
        Files.delete(tools.resolve("javac"));

        assertThat(quickstart("new").fails()).contains("there is no JDK on the PATH", "JDK 17");
    }

    @Test
    void namesAJavaHomeWithoutACompiler() throws Exception {
        assertThat(quickstart("new").with("JAVA_HOME", tools).fails())
                .contains("there is no JDK in JAVA_HOME (" + tools + ")");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_392", "11.0.21", "16"})
    void namesAnOldJdk(String version) throws Exception {
        install("javac", "Picked up JAVA_TOOL_OPTIONS: -Xmx99g\njavac " + version);

        assertThat(quickstart("new").fails())
                .contains("JDK " + version + " on the PATH is too old");
    }

    @Test
    void namesAMissingMaven() throws Exception {
        Files.delete(tools.resolve("mvn"));

        assertThat(quickstart("new").fails()).contains("there is no mvn on the PATH", "Maven 3.8");
    }

    @Test
    void namesAnOldMavenAndCreatesNothing() throws Exception {
        assertThat(quickstart("new").fails()).contains("Maven 3.6.3 is too old");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", ".hidden"})
    void leavesAFolderWithFilesAlone(String name) throws Exception {
        Path used = Files.createDirectory(folder.resolve("my work"));
        Files.writeString(used.resolve(name), "mine");

        assertThat(quickstart("my work").fails()).contains("my work has files in it");
        assertThat(used.toFile().list()).containsExactly(name);
        assertThat(used.resolve(name)).hasContent("mine");
    }

    @Test
    void leavesAFileAlone() throws Exception {
        Files.writeString(folder.resolve("notes"), "mine");

        assertThat(quickstart("notes").fails()).contains("notes is a file");
    }

    @Test
    void refusesAMisspeltOption() throws Exception {
        assertThat(quickstart("new", "-Dflink.version=1.20.3").fails())
                .contains("-Dflink.version=1.20.3 is not an option");
    }

    @Test
    void showsItsUsageWithoutAFolder() throws Exception {
        assertThat(quickstart().fails()).startsWith("Usage: ./quickstart DIR");
    }

    private void install(String tool, String banner) throws IOException {
        Path script = Files.writeString(tools.resolve(tool), "#!/bin/sh\necho '" + banner + "'\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
    }

    private Command quickstart(String... arguments) {
        List<String> words =
                new ArrayList<>(List.of("bash", Kit.CHECKOUT.resolve("quickstart").toString()));
        words.addAll(List.of(arguments));
        return new Command(folder, words).with("PATH", tools).with("JAVA_HOME", "");
    }
}
