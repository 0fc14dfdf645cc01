package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program run to its end, as from a terminal. */
final class Command {
    private final ProcessBuilder builder;
    private String input = "";

    Command(Path folder, List<String> words) {
        builder = new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
    }

    Command with(String variable, Object value) {
        builder.environment().put(variable, value.toString());
        return this;
    }

    Command typing(String text) {
        input = text;
        return this;
    }

    /** Returns what it printed. */
    String succeeds() throws IOException, InterruptedException {
        return run(true);
    }

    /** Returns what it printed. */
    String fails() throws IOException, InterruptedException {
        return run(false);
    }

    private String run(boolean success) throws IOException, InterruptedException {
        Path typed = Files.writeString(Scratch.folder().resolve("input"), input);
        Path log = typed.resolveSibling("output");
        Process process =
                builder.redirectInput(typed.toFile()).redirectOutput(log.toFile()).start();
        boolean ended = process.waitFor(15, TimeUnit.MINUTES);
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();

        String output = Files.readString(log);
        assertThat(ended).withFailMessage("%s hung:%n%s", builder.command(), output).isTrue();
        assertThat(process.exitValue() == 0)
                .withFailMessage(
                        "%s exited with %d:%n%s", builder.command(), process.exitValue(), output)
                .isEqualTo(success);
        return output;
    }
}
