package dev.udfkit.testkit.internal.code.probe;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** What the code has done in one run. */
public final class ProbeTrace {
    private final Map<Probe, Long> outcomes;
    private final List<Observation> observations;
    private final long steps;
    private final @Nullable Probe last;
    private @Nullable Set<String> owners;

    ProbeTrace(
            Map<Probe, Long> outcomes,
            List<Observation> observations,
            long steps,
            @Nullable Probe last) {
        this.outcomes = outcomes;
        this.observations = observations;
        this.steps = steps;
        this.last = last;
    }

    /** For each site that it has passed, a bit for each way in which that has ended. */
    public Map<Probe, Long> outcomes() {
        return outcomes;
    }

    /** In order. Without listening there is only arithmetic that wraps or divides by zero. */
    public List<Observation> observations() {
        return observations;
    }

    /** The classes of the libraries that it has called, the JDK among them. */
    public Set<String> owners() {
        if (owners == null) {
            owners =
                    outcomes.keySet().stream()
                            .filter(site -> site.kind == Probe.Kind.LIBRARY_CALL)
                            .map(Probe::owner)
                            .collect(toSet());
        }
        return owners;
    }

    /** How many probes it has passed, which measures work without a clock. */
    public long steps() {
        return steps;
    }

    /** Equal for runs that pass the same sites with the same outcomes. */
    public long fingerprint() {
        long sum = 0;
        for (Map.Entry<Probe, Long> site : outcomes.entrySet()) {
            sum += new SplittableRandom(site.getKey().id * 1_000_003L + site.getValue()).nextLong();
        }
        return sum;
    }

    /** Equal for runs that end at the same site. */
    public int end() {
        return last == null ? -1 : last.id;
    }
}
