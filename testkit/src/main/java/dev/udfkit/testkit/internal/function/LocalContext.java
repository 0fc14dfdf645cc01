package dev.udfkit.testkit.internal.function;

import java.util.Set;
import org.apache.flink.api.common.externalresource.ExternalResourceInfo;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Histogram;
import org.apache.flink.metrics.Meter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;

/** What {@code open} receives outside a cluster. */
final class LocalContext extends FunctionContext {
    private final Subject<?> subject;
    private final Metrics metrics;

    private LocalContext(Subject<?> subject, Metrics metrics) {
        super(null);
        this.subject = subject;
        this.metrics = metrics;
    }

    static void open(UserDefinedFunction function, Subject<?> subject, Metrics metrics) {
        FunctionFailure.during(
                "open",
                null,
                () -> {
                    function.open(new LocalContext(subject, metrics));
                    return function;
                });
    }

    static void close(UserDefinedFunction function) {
        FunctionFailure.during(
                "close",
                null,
                () -> {
                    function.close();
                    return function;
                });
    }

    @Override
    public String getJobParameter(String key, String defaultValue) {
        return subject.settings().jobParameters.getOrDefault(key, defaultValue);
    }

    @Override
    public MetricGroup getMetricGroup() {
        return new Group("");
    }

    @Override
    public ClassLoader getUserCodeClassLoader() {
        return subject.classLoader();
    }

    @Override
    public Set<ExternalResourceInfo> getExternalResourceInfos(String resourceName) {
        return Set.of();
    }

    private final class Group extends UnregisteredMetricsGroup {
        private final String prefix;

        Group(String prefix) {
            this.prefix = prefix;
        }

        @Override
        public Counter counter(String name) {
            return register(name, new SimpleCounter());
        }

        @Override
        public <C extends Counter> C counter(String name, C counter) {
            return register(name, counter);
        }

        @Override
        public <T, G extends Gauge<T>> G gauge(String name, G gauge) {
            return register(name, gauge);
        }

        @Override
        public <M extends Meter> M meter(String name, M meter) {
            return register(name, meter);
        }

        @Override
        public <H extends Histogram> H histogram(String name, H histogram) {
            return register(name, histogram);
        }

        @Override
        public MetricGroup addGroup(String name) {
            return new Group(prefix + name + ".");
        }

        @Override
        public MetricGroup addGroup(String key, String value) {
            return addGroup(key).addGroup(value);
        }

        private <M extends Metric> M register(String name, M metric) {
            metrics.register(prefix + name, metric);
            return metric;
        }
    }
}
