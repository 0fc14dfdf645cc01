package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.text.Report;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Histogram;
import org.apache.flink.metrics.Meter;
import org.apache.flink.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** The metrics that a function registered, by their groups and name joined with dots. */
public final class Metrics {
    private final Map<String, List<Metric>> registered = new ConcurrentHashMap<>();

    public void register(String name, Metric metric) {
        registered.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>()).add(metric);
    }

    /** Numbers are compared by value, whatever their classes. */
    public void expect(String name, Object expected) {
        Set<String> names = new TreeSet<>(registered.keySet());
        List<String> meant =
                names.contains(name)
                        ? List.of(name)
                        : names.stream()
                                .filter(whole -> whole.endsWith("." + name))
                                .collect(toList());
        if (meant.size() != 1) {
            throw new AssertionError(
                    meant.isEmpty()
                            ? "There is no metric named " + name + ". There are " + names + "."
                            : "Say which metric is meant by " + name + ": " + meant + ".");
        }
        Object actual = value(meant.get(0));
        boolean sameNumber =
                expected instanceof Number
                        && actual instanceof Number
                        && ((Number) expected).doubleValue() == ((Number) actual).doubleValue();
        if (!sameNumber && !expected.equals(actual)) {
            Report report = new Report("The metric " + name + " has another value.");
            new Mismatch(expected, "", actual).addTo(report);
            throw report.toError(null);
        }
    }

    /** A gauge's value, or the count of any other metric over all instances of the function. */
    private @Nullable Object value(String name) {
        long count = 0;
        for (Metric metric : registered.getOrDefault(name, List.of())) {
            if (metric instanceof Gauge) {
                return ((Gauge<?>) metric).getValue();
            } else if (metric instanceof Counter) {
                count += ((Counter) metric).getCount();
            } else {
                count +=
                        metric instanceof Meter
                                ? ((Meter) metric).getCount()
                                : ((Histogram) metric).getCount();
            }
        }
        return count;
    }
}
