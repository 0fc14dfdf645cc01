package dev.udfkit.testkit.internal.core.flink.process;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.checkpoint.channel.ChannelStateWriteRequestExecutorFactory;
import org.apache.flink.runtime.externalresource.ExternalResourceInfoProvider;
import org.apache.flink.runtime.io.disk.iomanager.IOManager;
import org.apache.flink.runtime.io.disk.iomanager.IOManagerAsync;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.apache.flink.runtime.memory.MemoryManager;
import org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups;
import org.apache.flink.runtime.operators.testutils.MockEnvironment;
import org.apache.flink.runtime.operators.testutils.MockInputSplitProvider;
import org.apache.flink.runtime.state.TestTaskStateManager;
import org.apache.flink.runtime.taskexecutor.TestGlobalAggregateManager;
import org.apache.flink.runtime.util.TestingTaskManagerRuntimeInfo;
import org.apache.flink.util.SimpleUserCodeClassLoader;

/** The surroundings of an operator outside a cluster: one subtask with one key group. */
@SuppressWarnings("try") // The close method is Flink's.
public final class TaskEnvironment extends MockEnvironment {
    /** Shared, since it has threads. It removes its folder when the JVM ends. */
    private static final IOManager FILES = new IOManagerAsync();

    private static final int PAGE = 4096;

    private final Map<String, Future<org.apache.flink.core.fs.Path>> cachedFiles = new HashMap<>();

    public TaskEnvironment(
            ClassLoader loader, Map<String, String> jobParameters, Map<String, Path> files) {
        super(
                new JobID(),
                "function",
                new JobVertexID(),
                JobType.STREAMING,
                "function",
                new MockInputSplitProvider(),
                PAGE,
                new Configuration(),
                new ExecutionConfig(),
                FILES,
                new TestTaskStateManager(),
                new TestGlobalAggregateManager(),
                1,
                1,
                0,
                SimpleUserCodeClassLoader.create(loader),
                UnregisteredMetricGroups.createUnregisteredTaskMetricGroup(),
                new TestingTaskManagerRuntimeInfo(
                        new Configuration(), FILES.getSpillingDirectories()[0]),
                MemoryManager.create(PAGE, PAGE),
                ExternalResourceInfoProvider.NO_EXTERNAL_RESOURCES,
                new ChannelStateWriteRequestExecutorFactory(new JobID()));
        Configuration parameters = new Configuration();
        parameters.set(PipelineOptions.GLOBAL_JOB_PARAMETERS, jobParameters);
        getExecutionConfig().configure(parameters, loader);
        files.forEach(
                (name, file) ->
                        cachedFiles.put(
                                name,
                                CompletableFuture.completedFuture(
                                        new org.apache.flink.core.fs.Path(file.toUri()))));
    }

    @Override
    public Map<String, Future<org.apache.flink.core.fs.Path>> getDistributedCacheEntries() {
        return cachedFiles;
    }
}
