package dev.udfkit.testkit.internal.cluster;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** Passes the metrics of a job's operators, among them its functions', to the job's channel. */
public final class MetricTap implements MetricReporterFactory, MetricReporter {
    /** Host, "taskmanager", its id, the job, the operator and the subtask. */
    private static final int OPERATOR_SCOPE_LENGTH = 6;

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return this;
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        Map<String, String> variables = group.getAllVariables();
        if (variables.containsKey("<operator_id>")) {
            String path =
                    Stream.concat(
                                    Arrays.stream(group.getScopeComponents())
                                            .skip(OPERATOR_SCOPE_LENGTH),
                                    Stream.of(name))
                            .collect(joining("."));
            Channel.find(variables.getOrDefault("<job_name>", ""))
                    .ifPresent(channel -> channel.metrics.register(path, metric));
        }
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}
}
