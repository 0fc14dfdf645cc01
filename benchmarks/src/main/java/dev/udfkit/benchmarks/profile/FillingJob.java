package dev.udfkit.benchmarks.profile;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.Query;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;

/** A real GROUP BY that fills its groups in turns, and then waits with its state. */
final class FillingJob implements AutoCloseable {
    /** Two groups of one row enclose the last tenth of the rows, which is timed. */
    private static final long BEFORE = -1;

    private static final long AFTER = -2;

    /** When the aggregate's thread reached those groups, in its CPU time. One job runs at once. */
    private static final BlockingQueue<Long> MARKS = new LinkedBlockingQueue<>();

    private final Path checkpoints = Files.createTempDirectory("udfkit-benchmark");
    private final MiniCluster cluster;
    private final JobID job;
    private final double nanosPerRow;

    FillingJob(Class<? extends UserDefinedFunction> function, Backend backend, int groups, int rows)
            throws Exception {
        Configuration configuration =
                Configuration.fromMap(
                        Map.of(
                                "parallelism.default", "1",
                                "state.backend.type", backend.type,
                                "execution.checkpointing.dir", checkpoints.toUri().toString(),
                                "taskmanager.memory.managed.size", "512 mb",
                                "rest.bind-address", "127.0.0.1",
                                "jobmanager.bind-host", "127.0.0.1",
                                "taskmanager.bind-host", "127.0.0.1",
                                "rest.bind-port", "0"));
        StreamExecutionEnvironment streams = new StreamExecutionEnvironment(configuration);
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
        long total = (long) groups * rows;
        tables.createTemporaryView(
                "t",
                streams.fromSequence(0, Long.MAX_VALUE)
                        .flatMap(
                                rows(groups, total),
                                Types.ROW_NAMED(new String[] {"k", "v"}, Types.LONG, Types.LONG)));
        tables.toChangelogStream(Query.aggregate(function).on(tables)).flatMap(marks(), Types.LONG);
        JobGraph graph = streams.getStreamGraph().getJobGraph();
        job = graph.getJobID();
        cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(configuration)
                                .setCommonBindAddress("127.0.0.1")
                                .build());
        cluster.start();
        cluster.submitJob(graph).get();
        long before = nextMark();
        nanosPerRow = (nextMark() - before) / (total / 10.0);
    }

    /** The CPU time of the aggregate's thread. */
    double nanosPerRow() {
        return nanosPerRow;
    }

    long checkpointBytes() throws Exception {
        Path checkpoint = Path.of(URI.create(cluster.triggerCheckpoint(job).get()));
        return PathUtils.sizeOfDirectory(checkpoint);
    }

    @Override
    public void close() throws IOException {
        cluster.closeAsync().join();
        PathUtils.deleteDirectory(checkpoints);
    }

    private long nextMark() throws Exception {
        Long mark;
        while ((mark = MARKS.poll(1, TimeUnit.SECONDS)) == null) {
            if (cluster.getJobStatus(job).get().isTerminalState()) {
                throw new IllegalStateException(
                        "The job has ended.",
                        cluster.requestJobResult(job).get().getSerializedThrowable().orElse(null));
            }
        }
        return mark;
    }

    private static FlatMapFunction<Long, Row> rows(int groups, long total) {
        return (position, out) -> {
            if (position == total - total / 10) {
                out.collect(Row.of(BEFORE, 0L));
            }
            if (position < total) {
                out.collect(
                        Row.of(
                                position % groups,
                                Main.value(new Random(new SplittableRandom(position).nextLong()))));
            } else if (position == total) {
                out.collect(Row.of(AFTER, 0L));
            } else {
                Thread.sleep(10);
            }
        };
    }

    private static FlatMapFunction<Row, Long> marks() {
        return (result, out) -> {
            if (result.<Long>getFieldAs(0) < 0) {
                MARKS.add(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
            }
        };
    }
}
