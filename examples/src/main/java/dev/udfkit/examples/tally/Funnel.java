package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.Constant;
import dev.udfkit.sdk.tally.OrderedPairs;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code funnel(time, event, 'view,cart,buy')}: how many of the steps happened in their order. A
 * result reads the group's events up to the last step.
 */
public class Funnel extends TallyAggregate<Integer> {
    private final OrderedPairs<Long, String> events =
            declare().orderedPairs("events", Long.class, String.class);
    private final Constant<String> path = declare().constant("steps", String.class);

    public void accumulate(
            Tallies group, @Nullable Long time, @Nullable String event, @Nullable String steps) {
        events.add(group, time, event);
        path.set(group, steps);
    }

    @Override
    protected Integer getValue(Tallies group) {
        String joined = path.get(group);
        String[] steps = joined == null ? new String[0] : joined.split(",", -1);
        Iterator<Map.Entry<Long, String>> inOrder = events.get(group).ascending().iterator();
        int reached = 0;
        while (reached < steps.length && inOrder.hasNext()) {
            reached += steps[reached].equals(inOrder.next().getValue()) ? 1 : 0;
        }
        return reached;
    }
}
