package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.util.TestStreamEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run on the shared cluster: its inputs, its outputs, and the one or two Flink jobs behind it.
 */
public final class Job implements AutoCloseable {
    private static final String CHECKPOINT_INTERVAL = "execution.checkpointing.interval";

    private final SharedCluster shared;
    private final Channel channel;
    private final Path files;
    private final ClassLoader classLoader;
    private final Configuration configuration;
    private final Duration timeout;
    private @Nullable Dataflow dataflow;

    /** The options are Flink's, as in a {@code SET} statement. */
    public Job(
            ClassLoader classLoader,
            Map<String, String> options,
            Map<String, String> jobParameters,
            Duration timeout) {
        this.classLoader = classLoader;
        this.timeout = timeout;
        configuration = configuration(options, jobParameters);
        // Last, so that a bad option leaves nothing to release.
        shared = SharedCluster.acquire();
        channel = Channel.open();
        files = shared.directory().resolve(channel.id);
        configuration.setString("execution.checkpointing.dir", files.toUri().toString());
        configuration.setString("pipeline.name", channel.id);
    }

    /** The harness's defaults, and these options above them. */
    public static Configuration configuration(
            Map<String, String> options, Map<String, String> jobParameters) {
        Map<String, String> all = new HashMap<>();
        all.put("execution.runtime-mode", "STREAMING");
        all.put("parallelism.default", "1");
        all.put("restart-strategy.type", "none");
        all.put("table.local-time-zone", "UTC");
        all.putAll(options);

        Configuration configuration = Configuration.fromMap(all);
        Map<String, String> parameters =
                new HashMap<>(
                        configuration
                                .getOptional(PipelineOptions.GLOBAL_JOB_PARAMETERS)
                                .orElse(Map.of()));
        parameters.putAll(jobParameters);
        configuration.set(PipelineOptions.GLOBAL_JOB_PARAMETERS, parameters);
        return configuration;
    }

    /** Defines a job in an environment, and submits it. */
    public interface Definition {
        JobClient submit(StreamExecutionEnvironment environment) throws Exception;
    }

    public Channel channel() {
        return channel;
    }

    public long restoredCheckpoints() {
        return channel.restores.get();
    }

    public StreamTableEnvironment tables(StreamExecutionEnvironment environment) {
        Configuration effective = new Configuration((Configuration) environment.getConfiguration());
        return StreamTableEnvironment.create(
                environment,
                EnvironmentSettings.newInstance()
                        .withConfiguration(effective)
                        .withClassLoader(classLoader)
                        .build());
    }

    public void feed(String name, Script script) {
        channel.scripts.put(name, script);
    }

    /** Sets the rows that lookups in a table find. */
    public void store(String name, List<Struct> rows) {
        channel.tables.put(name, rows);
    }

    public TableDescriptor input(String name, Schema schema, Script script) {
        feed(name, script);
        return ChannelConnector.table(channel, name).schema(schema).build();
    }

    /** A table whose source computes the schema's watermark itself, after every row. */
    public TableDescriptor inputWithPushDown(String name, Schema schema, Script script) {
        return input(name, schema, script).toBuilder()
                .option(ChannelConnector.PUSH_DOWN, true)
                .build();
    }

    public DataStream<RowData> input(
            StreamExecutionEnvironment environment, DataType rowType, Script script) {
        feed("stream", script);
        return environment.fromSource(
                new ScriptedSource(channel.id, "stream", rowType.getLogicalType(), Projection.NONE),
                WatermarkStrategy.noWatermarks(),
                "script",
                InternalFormat.typeInformation(rowType));
    }

    /** A sink for any table. Its rows arrive in {@link Channel#rows}. */
    public TableDescriptor output(String name) {
        return ChannelConnector.table(channel, name).build();
    }

    /** The same for a table whose updates come without the rows that they replace. */
    public TableDescriptor upsertOutput(String name) {
        return ChannelConnector.table(channel, name).option(ChannelConnector.UPSERTS, true).build();
    }

    /** Runs to the end of the input, or throws {@link JobFailure}. */
    public void run(Definition definition, Disruption disruption) {
        allowCrashes(disruption == Disruption.CRASH ? 1 : 0);
        if (disruption == Disruption.NONE) {
            channel.gate.open();
        }
        Execution execution = submit(definition);
        if (disruption == Disruption.CRASH && execution.reaches(channel.gate.allWaiting())) {
            execution.checkpoint();
        } else if (disruption == Disruption.SAVEPOINT
                && execution.reaches(channel.gate.allWaiting())) {
            execution = rescale(execution, definition);
        }
        channel.gate.open();
        execution.finish();
    }

    /** Starts a job for the test to lead, which can be crashed this often. */
    public Playback start(Definition definition, int crashes) {
        allowCrashes(crashes);
        // Only a job with an interval takes checkpoints after a part of it, such as VALUES, has
        // ended.
        if (!configuration.containsKey(CHECKPOINT_INTERVAL)) {
            configuration.setString(CHECKPOINT_INTERVAL, "36500 d");
        }
        return new Playback(this, definition, submit(definition));
    }

    /** Stops the TTL's clock, and opens the keyed state to {@link Playback}. */
    public void tapState() {
        configuration.setString(
                StateTap.DELEGATE, configuration.get(StateBackendOptions.STATE_BACKEND));
        configuration.set(StateBackendOptions.STATE_BACKEND, StateTap.class.getName());
    }

    /** Whether a job with {@link #tapState} has kept keyed state anywhere but on the heap. */
    public boolean usedStateOffHeap() {
        return channel.keyedState.values().stream().anyMatch(state -> !state.isOnHeap());
    }

    /** The operators that were last submitted. */
    public Dataflow dataflow() {
        return requireNonNull(dataflow);
    }

    @Override
    public void close() {
        channel.close();
        FileUtils.deleteDirectoryQuietly(files.toFile());
        shared.release();
    }

    Execution rescale(Execution execution, Definition definition) {
        Optional<String> savepoint = execution.stopWithSavepoint(files);
        execution.finish();
        configuration.setString("execution.state-recovery.path", savepoint.orElseThrow());
        configuration.setString("parallelism.default", String.valueOf(parallelism() + 1));
        return submit(definition);
    }

    private void allowCrashes(int crashes) {
        if (crashes > 0) {
            configuration.setString("restart-strategy.type", "fixed-delay");
            configuration.setString(
                    "restart-strategy.fixed-delay.attempts", String.valueOf(crashes));
            configuration.setString("restart-strategy.fixed-delay.delay", "0 s");
        }
    }

    private Execution submit(Definition definition) {
        JobID id;
        try {
            id = definition.submit(environment()).getJobID();
        } catch (Exception e) {
            throw new JobFailure(JobFailure.Stage.PLANNING, e);
        }
        return new Execution(shared.cluster(), id, classLoader, timeout);
    }

    @SuppressWarnings("try") // The close method is Flink's.
    private StreamExecutionEnvironment environment() {
        return new TestStreamEnvironment(
                shared.cluster(),
                new Configuration(configuration),
                parallelism(),
                List.of(),
                classPath()) {
            @Override
            public JobClient executeAsync(StreamGraph graph) throws Exception {
                dataflow = new Dataflow(graph);
                return super.executeAsync(graph);
            }
        };
    }

    private int parallelism() {
        return Integer.parseInt(configuration.getString("parallelism.default", "1"));
    }

    /**
     * Tasks see Flink's own class loader by themselves, but not one that a test has put below it.
     */
    private List<URL> classPath() {
        List<URL> urls = new ArrayList<>();
        for (ClassLoader loader = classLoader;
                loader instanceof URLClassLoader && loader != Job.class.getClassLoader();
                loader = loader.getParent()) {
            urls.addAll(Arrays.asList(((URLClassLoader) loader).getURLs()));
        }
        return urls;
    }
}
