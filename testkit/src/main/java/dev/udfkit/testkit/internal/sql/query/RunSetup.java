package dev.udfkit.testkit.internal.sql.query;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** How one run of a job is played. Positions are those of its {@link Timeline}. */
public final class RunSetup {
    /** At full speed, unless the script itself calls for a crash or for time to pass. */
    public static final RunSetup PLAIN = new RunSetup(false, Map.of(), Set.of(), Set.of(), -1);

    /** In the timeline's order, with the TTL's clock stopped. */
    public static final RunSetup IN_ORDER = new RunSetup(true, Map.of(), Set.of(), Set.of(), -1);

    final boolean inOrder;
    final Map<String, String> options;
    final Set<Integer> pauses;
    final Set<Integer> crashes;
    final int rescale;

    private RunSetup(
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

    public RunSetup with(String key, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(key, value);
        return new RunSetup(inOrder, more, pauses, crashes, rescale);
    }

    /** At a pause, all rows so far pass through the whole job, and its results are noted. */
    public RunSetup pausingAt(Set<Integer> positions) {
        return new RunSetup(inOrder, options, positions, crashes, rescale);
    }

    public RunSetup crashingAt(Set<Integer> positions) {
        return new RunSetup(inOrder, options, pauses, positions, rescale);
    }

    public RunSetup rescalingAt(int position) {
        return new RunSetup(inOrder, options, pauses, crashes, position);
    }
}
