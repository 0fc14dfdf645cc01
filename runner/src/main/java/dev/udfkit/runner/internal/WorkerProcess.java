package dev.udfkit.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.StringUtils;

/** One {@link Worker} process, seen from outside. */
final class WorkerProcess implements AutoCloseable {
    private static final int LINES_KEPT = 12;

    private final Path folder;
    private final Process process;
    private final BlockingQueue<TaskEnd> ends = new LinkedBlockingQueue<>();
    private final Deque<String> lastLines = new ArrayDeque<>();
    private int tasks;

    /** The new process works in a folder under the scratch one, and leaves its files there. */
    WorkerProcess(Path scratch, Path request, String memory, String classPath) throws IOException {
        folder = Files.createTempDirectory(scratch, "worker");
        Path home = Files.createDirectory(folder.resolve("home"));
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        ProcessBuilder builder =
                Testkit.newJvm(
                        List.of("-Xmx" + memory, "-Djava.io.tmpdir=" + temporary),
                        classPath,
                        Worker.class,
                        folder.toString(),
                        request.toString());
        process = builder.directory(home.toFile()).redirectErrorStream(true).start();
        Thread reader = new Thread(this::read, "udfkit-worker-output");
        reader.setDaemon(true);
        reader.start();
    }

    TaskEnd run(Task task, Duration timeout) throws IOException, InterruptedException {
        tasks++;
        Files.write(folder.resolve(Worker.TASK), SerializationUtils.serialize(task));
        try {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
        } catch (IOException alreadyDead) {
            // Its reader says so.
        }
        return Objects.requireNonNullElse(
                ends.poll(timeout.toMillis(), TimeUnit.MILLISECONDS), TaskEnd.TIMED_OUT);
    }

    /** What the last task gave, if it was done. */
    Result result() throws IOException {
        return SerializationUtils.deserialize(Files.readAllBytes(folder.resolve(Worker.RESULT)));
    }

    /** Whether an earlier task may have left something behind. */
    boolean isUsed() {
        return tasks > 1;
    }

    int exitStatus() throws InterruptedException {
        close();
        return process.waitFor();
    }

    synchronized String lastOutput() {
        return lastLines.stream().map(line -> "  " + line).collect(joining("\n"));
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private void read() {
        try (BufferedReader output =
                new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            output.lines().forEach(this::hear);
            // Output ends a moment before the process has its status.
            process.waitFor(1, TimeUnit.SECONDS);
        } catch (IOException | UncheckedIOException | InterruptedException closed) {
            // Either way, nothing more will come.
        } finally {
            ends.add(TaskEnd.DIED);
        }
    }

    private synchronized void hear(String line) {
        Optional<TaskEnd> end = TaskEnd.toldBy(line);
        if (end.isPresent()) {
            lastLines.clear();
            ends.add(end.get());
        } else if (!line.isBlank()) {
            lastLines.add(StringUtils.abbreviate(line, 300));
            if (lastLines.size() > LINES_KEPT) {
                lastLines.remove();
            }
        }
    }
}
