package dev.udfkit.testkit.internal.cluster;

import dev.udfkit.testkit.internal.flink.InternalFormat;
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
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.util.TestStreamEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.FileUtils;

/**
 * One run on the shared cluster: its inputs, its outputs, and the one or two Flink jobs behind it.
 */
public final class Job implements AutoCloseable {
    private final SharedCluster shared;
    private final Channel channel;
    private final Path files;
    private final ClassLoader classLoader;
    private final Configuration configuration;
    private final Duration timeout;

    /** The options are Flink's, as in a {@code SET} statement. */
    public Job(
            ClassLoader classLoader,
            Map<String, String> options,
            Map<String, String> jobParameters,
            Duration timeout) {
        this.classLoader = classLoader;
        this.timeout = timeout;
        Map<String, String> all = new HashMap<>();
        all.put("execution.runtime-mode", "STREAMING");
        all.put("parallelism.default", "1");
        all.put("restart-strategy.type", "none");
        all.put("table.local-time-zone", "UTC");

        all.putAll(options);

        configuration = Configuration.fromMap(all);
        Map<String, String> parameters =
                new HashMap<>(
                        configuration
                                .getOptional(PipelineOptions.GLOBAL_JOB_PARAMETERS)
                                .orElse(Map.of()));
        parameters.putAll(jobParameters);
        configuration.set(PipelineOptions.GLOBAL_JOB_PARAMETERS, parameters);
        // Last, so that a bad option leaves nothing to release.
        shared = SharedCluster.acquire();
        channel = Channel.open();
        files = shared.directory().resolve(channel.id);
        configuration.setString("execution.checkpointing.dir", files.toUri().toString());
        configuration.setString("pipeline.name", channel.id);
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

    /** The options of a table that plays the script which is {@link #feed fed} under this name. */
    public Map<String, String> inputOptions(String name) {
        return ChannelConnector.table(channel, name).build().getOptions();
    }

    public void feed(String name, Script script) {
        channel.scripts.put(name, script);
    }

    public TableDescriptor input(String name, Schema schema, Script script) {
        feed(name, script);
        return ChannelConnector.table(channel, name).schema(schema).build();
    }

    /** A table whose source computes the schema's watermark itself, after every row. */
    public TableDescriptor inputWithPushDown(String name, Schema schema, Script script) {
        return input(name, schema, script).toBuilder()
                .option(ChannelConnector.PUSH_DOWN, true)
                .option("scan.watermark.emit.strategy", "on-event")
                .build();
    }

    public DataStream<RowData> input(
            StreamExecutionEnvironment environment, DataType rowType, Script script) {
        feed("stream", script);
        return environment.fromSource(
                new ScriptedSource(channel.id, "stream", rowType.getLogicalType()),
                WatermarkStrategy.noWatermarks(),
                "script",
                InternalFormat.typeInformation(rowType));
    }

    /** A sink for any table. Its rows arrive in {@link Channel#rows}. */
    public TableDescriptor output(String name) {
        return ChannelConnector.table(channel, name).build();
    }

    /** Runs to the end of the input, or throws {@link JobFailure}. */
    public void run(Definition definition, Disruption disruption) {
        if (disruption == Disruption.CRASH) {
            configuration.setString("restart-strategy.type", "fixed-delay");
            configuration.setString("restart-strategy.fixed-delay.attempts", "1");
            configuration.setString("restart-strategy.fixed-delay.delay", "0 s");
        }
        Execution execution = submit(definition);
        if (disruption == Disruption.CRASH && execution.reaches(channel.paused)) {
            execution.checkpoint();
        } else if (disruption == Disruption.SAVEPOINT && execution.reaches(channel.paused)) {
            Optional<String> savepoint = execution.stopWithSavepoint(files);
            execution.finish();
            configuration.setString("execution.state-recovery.path", savepoint.orElseThrow());
            configuration.setString("parallelism.default", String.valueOf(parallelism() + 1));
            execution = submit(definition);
        }
        channel.resumed.complete(null);
        execution.finish();
    }

    @Override
    public void close() {
        channel.close();
        FileUtils.deleteDirectoryQuietly(files.toFile());
        shared.release();
    }

    private Execution submit(Definition definition) {
        JobID id;
        try {
            id =
                    definition
                            .submit(
                                    new TestStreamEnvironment(
                                            shared.cluster(),
                                            new Configuration(configuration),
                                            parallelism(),
                                            List.of(),
                                            classPath()))
                            .getJobID();
        } catch (Exception e) {
            throw new JobFailure(JobFailure.Stage.PLANNING, e);
        }
        return new Execution(shared.cluster(), id, classLoader, timeout);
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
