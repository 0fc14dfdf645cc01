package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.value.JavaSource;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.externalresource.ExternalResourceInfo;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.NoOpMetricRegistry;
import org.apache.flink.runtime.metrics.groups.AbstractMetricGroup;
import org.apache.flink.runtime.metrics.groups.GenericMetricGroup;
import org.apache.flink.table.functions.FunctionContext;
import org.jspecify.annotations.Nullable;

/** What one instance's {@code open} receives outside a cluster. */
public final class LocalContext extends FunctionContext {
    private static final int SUBTASKS = 2;
    private static final int MOST_SUBTASKS = 128;

    private final Options options;
    private final ClassLoader classLoader;
    private final Metrics metrics = new Metrics();

    /** The lines that would set what the function has asked for in vain. */
    private final Set<String> missing = new CopyOnWriteArraySet<>();

    private @Nullable MetricGroup group;

    public LocalContext(Options options, ClassLoader classLoader) {
        super(null);
        this.options = options;
        this.classLoader = classLoader;
    }

    public Metrics metrics() {
        return metrics;
    }

    public Set<String> missingSettings() {
        return Set.copyOf(missing);
    }

    /** A paragraph for a report, or nothing if no setting is missing. */
    public static String advise(Set<String> missing) {
        return missing.isEmpty()
                ? ""
                : missing.stream()
                        .sorted()
                        .collect(
                                joining(
                                        "\n  ",
                                        "It has asked for what is not set. Add:\n\n  ",
                                        ""));
    }

    @Override
    public @Nullable String getJobParameter(String key, @Nullable String defaultValue) {
        String value = options.get(Options.JOB_PARAMETERS).getOrDefault(key, defaultValue);
        if (StringUtils.isEmpty(value)) {
            missing.add(".withJobParameter(" + JavaSource.of(key) + ", \"...\")");
        }
        return value;
    }

    @Override
    public File getCachedFile(String name) {
        Path file = options.get(Options.CACHED_FILES).get(name);
        if (file == null) {
            missing.add(".withCachedFile(" + JavaSource.of(name) + ", Path.of(\"...\"))");
            throw new IllegalStateException("No cached file is registered as '" + name + "'.");
        }
        return file.toFile();
    }

    @Override
    public synchronized MetricGroup getMetricGroup() {
        if (group == null) {
            group = new GenericMetricGroup(new Registry(), null, "function");
        }
        return group;
    }

    @Override
    public TaskInfo getTaskInfo() {
        return new TaskInfoImpl(
                "function", MOST_SUBTASKS, options.get(Options.SUBTASK), SUBTASKS, 0);
    }

    @Override
    public ClassLoader getUserCodeClassLoader() {
        return classLoader;
    }

    @Override
    public Set<ExternalResourceInfo> getExternalResourceInfos(String resourceName) {
        return Set.of();
    }

    private final class Registry extends NoOpMetricRegistry {
        @Override
        @SuppressWarnings("rawtypes") // Flink's own signature.
        public void register(Metric metric, String name, AbstractMetricGroup parent) {
            String[] scope = parent.getScopeComponents();
            metrics.register(
                    Stream.concat(Arrays.stream(scope).skip(1), Stream.of(name))
                            .collect(joining(".")),
                    metric);
        }
    }
}
