package dev.udfkit.benchmarks.jobs;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** A running Flink job that is idle between the rounds of rows it is asked to process. */
public final class Job implements AutoCloseable {
    private static final Map<String, String> OPTIONS =
            Map.of(
                    "parallelism.default", "1",
                    "pipeline.object-reuse", "true",
                    "execution.buffer-timeout.interval", "10 ms",
                    "execution.state-recovery.ignore-unclaimed-state", "true",
                    "taskmanager.memory.managed.size", "512 mb",
                    "rest.bind-address", "127.0.0.1",
                    "rest.bind-port", "0",
                    "jobmanager.bind-host", "127.0.0.1",
                    "taskmanager.bind-host", "127.0.0.1");

    final Mode mode;

    private final Wire wire = new Wire();
    private final Path checkpoints = Files.createTempDirectory("udfkit-benchmark");
    private final JobClient client;
    private final CompletableFuture<JobExecutionResult> end;
    private final long start;
    private long sent;

    /** With a savepoint, which must hold the filled group, the load starts after the filling. */
    public Job(Query query, Load load, Backend backend, Mode mode, @Nullable Path savepoint)
            throws Exception {
        this.mode = mode;
        this.start = savepoint == null ? 0 : load.size;
        Configuration configuration = Configuration.fromMap(OPTIONS);
        mode.options.forEach(configuration::setString);
        configuration.setString("state.backend.type", backend.type);
        // The default storage holds no more than 5 MB.
        configuration.setString("execution.checkpointing.dir", checkpoints.toUri().toString());
        if (savepoint != null) {
            configuration.setString("execution.state-recovery.path", savepoint.toUri().toString());
        }
        StreamExecutionEnvironment streams =
                StreamExecutionEnvironment.getExecutionEnvironment(configuration);
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
        DataStream<Row> rows =
                streams.fromSequence(0, Long.MAX_VALUE)
                        .flatMap(wire.source(load, start, mode), load.rowType());
        tables.createTemporaryView("t", tables.fromChangelogStream(rows));
        DataStream<Row> results = tables.toChangelogStream(query.on(tables));
        results.flatMap(wire.sink(), Types.LONG);
        nameState(results.getTransformation());
        this.client = streams.executeAsync();
        this.end = client.getJobExecutionResult();
    }

    /** Processes the next rows, and returns the CPU nanoseconds that the task threads took. */
    public long run(long rows) throws Exception {
        long before = cpuTime();
        sent += rows;
        wire.rounds.add(rows);
        Long last = Wire.markerAfter(sent, mode) - start;
        while (!last.equals(wire.markers.poll(1, TimeUnit.SECONDS))) {
            if (end.isDone()) {
                throw new IllegalStateException("The job has ended: " + end.get());
            }
        }
        // Within a bundle, the marker may overtake the group.
        while (wire.threads.stream()
                .anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE)) {
            Thread.sleep(1);
        }
        return cpuTime() - before;
    }

    long checksum() {
        return wire.checksum.get();
    }

    /** The group's latest result. */
    @Nullable Object last() {
        return wire.last.get();
    }

    Path savepoint(Path directory, SavepointFormatType format) throws Exception {
        return Path.of(
                URI.create(client.triggerSavepoint(directory.toUri().toString(), format).get()));
    }

    @Override
    public void close() throws IOException {
        client.cancel().join();
        end.exceptionally(cancelled -> null).join();
        wire.close();
        FileUtils.deleteDirectory(checkpoints.toFile());
    }

    private long cpuTime() {
        return wire.threads.stream()
                .mapToLong(
                        thread ->
                                ManagementFactory.getThreadMXBean()
                                        .getThreadCpuTime(thread.getId()))
                .sum();
    }

    /**
     * Gives the aggregate one id in every plan, so that any plan restores the state of any other.
     */
    private static void nameState(Transformation<?> last) {
        for (Transformation<?> step : last.getTransitivePredecessors()) {
            if (step.getName().matches("(Global)?GroupAggregate.*")) {
                step.setUid("aggregate");
            }
        }
    }
}
