package dev.udfkit.archetype;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.ClusterJvm;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A JobManager, a TaskManager with two slots and a SQL Gateway, each in its own JVM, on loopback.
 */
final class StandaloneCluster implements AutoCloseable {
    /** The kit, and what only tests have. The functions must arrive in their jar. */
    private static final Pattern NOT_ON_A_CLUSTER =
            Pattern.compile("udfkit|test|junit|assertj|jspecify|^guava|^netty|^zookeeper");

    /** Memory is spelt out because Flink's start scripts would otherwise work it out. */
    private static final String CONFIGURATION =
            """
            jobmanager.bind-host: 127.0.0.1
            jobmanager.rpc.address: 127.0.0.1
            jobmanager.rpc.port: %d
            rest.address: 127.0.0.1
            rest.bind-address: 127.0.0.1
            rest.port: %d
            sql-gateway.endpoint.rest.address: 127.0.0.1
            sql-gateway.endpoint.rest.bind-address: 127.0.0.1
            sql-gateway.endpoint.rest.port: %d
            execution.target: remote
            taskmanager.bind-host: 127.0.0.1
            taskmanager.host: 127.0.0.1
            taskmanager.numberOfTaskSlots: 2
            taskmanager.cpu.cores: 2
            taskmanager.memory.framework.heap.size: 128m
            taskmanager.memory.framework.off-heap.size: 128m
            taskmanager.memory.task.heap.size: 256m
            taskmanager.memory.task.off-heap.size: 0m
            taskmanager.memory.managed.size: 64m
            taskmanager.memory.network.min: 32m
            taskmanager.memory.network.max: 32m
            taskmanager.memory.jvm-metaspace.size: 256m
            taskmanager.memory.jvm-overhead.min: 64m
            taskmanager.memory.jvm-overhead.max: 64m
            """;

    private final Path folder = Scratch.folder();
    private final List<Process> processes = new ArrayList<>();
    private final List<Path> lib;
    private final int restPort;
    private final int gatewayPort;

    /** Takes the jars for its {@code lib} folder. */
    StandaloneCluster(Path... lib) throws IOException {
        this.lib = List.of(lib);
        try (ServerSocket rpc = freePort();
                ServerSocket rest = freePort();
                ServerSocket gateway = freePort()) {
            restPort = rest.getLocalPort();
            gatewayPort = gateway.getLocalPort();
            Files.writeString(
                    folder.resolve("config.yaml"),
                    CONFIGURATION.formatted(rpc.getLocalPort(), restPort, gatewayPort));
        }
    }

    void start() throws IOException, InterruptedException {
        launch(
                "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
                "--configDir",
                ".");
        launch("org.apache.flink.table.gateway.SqlGateway");
        await(jobManager(), "/overview", "taskmanagers", 0);
        launch("org.apache.flink.runtime.taskexecutor.TaskManagerRunner", "--configDir", ".");
        await(jobManager(), "/overview", "slots-total", 2);
        await(gateway(), "/v1/info", "productName", "Apache Flink");
    }

    Rest jobManager() {
        return new Rest(URI.create("http://127.0.0.1:" + restPort));
    }

    Rest gateway() {
        return new Rest(URI.create("http://127.0.0.1:" + gatewayPort));
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private void launch(String mainClass, String... arguments) throws IOException {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        words.addAll(ClusterJvm.OPTIONS);
        words.add("-Djava.io.tmpdir=" + folder);
        words.addAll(List.of("-cp", classPath(), mainClass));
        words.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(words)
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
        builder.environment().put("FLINK_CONF_DIR", folder.toString());
        processes.add(builder.start());
    }

    private void await(Rest server, String path, String field, Object value)
            throws IOException, InterruptedException {
        Object seen = "nothing";
        for (int attempt = 0;
                attempt < 1200 && processes.stream().allMatch(Process::isAlive);
                attempt++) {
            try {
                seen = server.get(path).path(field).asText();
                if (seen.equals(value.toString())) {
                    return;
                }
            } catch (IOException notYetListening) {
                seen = notYetListening;
            }
            Thread.sleep(100);
        }
        throw new AssertionError(
                "Expected "
                        + field
                        + " "
                        + value
                        + ", saw "
                        + seen
                        + ":\n"
                        + Files.readString(log()));
    }

    /** What all three processes have printed. */
    Path log() {
        return folder.resolve("log");
    }

    private String classPath() {
        Stream<String> flink =
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .filter(entry -> entry.endsWith(".jar"))
                        .filter(
                                entry ->
                                        !NOT_ON_A_CLUSTER
                                                .matcher(new File(entry).getName())
                                                .find());
        return Stream.concat(flink, lib.stream().map(Path::toString))
                .collect(joining(File.pathSeparator));
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
