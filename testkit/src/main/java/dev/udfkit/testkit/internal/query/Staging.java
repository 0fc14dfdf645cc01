package dev.udfkit.testkit.internal.query;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** How one run of a job is played. Positions are those of its {@link Timeline}. */
public final class Staging {
    /** At full speed, unless the script itself calls for a crash or for time to pass. */
    public static final Staging PLAIN = new Staging(false, Map.of(), Set.of(), Set.of(), -1);

    /** In the timeline's order, with the TTL's clock stopped. */
    public static final Staging IN_ORDER = new Staging(true, Map.of(), Set.of(), Set.of(), -1);

    final boolean inOrder;
    final Map<String, String> options;
    final Set<Integer> pauses;
    final Set<Integer> crashes;
    final int rescale;

    private Staging(
            boolean inOrder,
            Map<String, String> options,
            Set<Integer> pauses,
            Set<Integer> crashes,
            int rescale) {
        this.inOrder = inOrder;
        this.options = options;
        this.pauses = pauses;
        this.crashes = crashes;
        this.rescale = rescale;
    }

    public Staging with(String key, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(key, value);
        return new Staging(inOrder, more, pauses, crashes, rescale);
    }

    /** At a pause, all rows so far pass through the whole job, and its results are noted. */
    public Staging pausingAt(Set<Integer> positions) {
        return new Staging(inOrder, options, positions, crashes, rescale);
    }

    public Staging crashingAt(Set<Integer> positions) {
        return new Staging(inOrder, options, pauses, positions, rescale);
    }

    public Staging rescalingAt(int position) {
        return new Staging(inOrder, options, pauses, crashes, position);
    }
}
