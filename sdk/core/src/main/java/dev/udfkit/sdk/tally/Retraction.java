package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.Failures;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a row back, by running the {@code accumulate} that added it with the signs turned. */
final class Retraction {
    private final Object function;
    private final Layout layout;
    private final List<Overload> overloads = new ArrayList<>();

    Retraction(Object function, Layout layout) {
        this.function = function;
        this.layout = layout;
        Method[] methods = function.getClass().getMethods();
        Arrays.sort(methods, Comparator.comparing(Method::toString));
        for (Method method : methods) {
            if (method.getName().equals("accumulate")
                    && method.getParameterCount() > 0
                    && method.getParameterTypes()[0].isAssignableFrom(TallyAccumulator.class)) {
                try {
                    overloads.add(new Overload(function, method));
                } catch (IllegalAccessException e) {
                    throw Failures.unchecked(function, e);
                }
            }
        }
    }

    /** Takes what a method with {@code Object...} has received. */
    void retract(TallyAccumulator accumulator, @Nullable Object @Nullable [] received) {
        // Java passes a lone ARRAY argument, or its NULL, in the place of the array of arguments.
        @Nullable Object[] arguments =
                received == null || received.getClass() != Object[].class
                        ? new Object[] {received}
                        : received;
        Overload overload = overloads.size() == 1 ? overloads.get(0) : choose(arguments);
        accumulator.retracting = true;
        try {
            overload.call(accumulator, arguments);
        } catch (Throwable thrown) {
            throw Failures.unchecked(function, thrown);
        } finally {
            accumulator.retracting = false;
        }
    }

    private Overload choose(@Nullable Object[] arguments) {
        List<Overload> fitting = new ArrayList<>();
        for (Overload overload : overloads) {
            if (overload.fits(arguments)) {
                fitting.add(overload);
            }
        }
        if (fitting.isEmpty()) {
            overloads.stream().filter(other -> other.takes(arguments.length)).forEach(fitting::add);
        } else if (fitting.size() > 1 && !Arrays.asList(arguments).contains(null)) {
            List<Overload> all = List.copyOf(fitting);
            fitting.removeIf(overload -> all.stream().anyMatch(other -> other.beats(overload)));
        }
        return fitting.size() == 1 ? fitting.get(0) : anyOfAlike(fitting, arguments);
    }

    /**
     * A NULL does not show its type. The choice does not matter if the candidates all add the same,
     * and one that throws cannot have added the row.
     */
    private Overload anyOfAlike(List<Overload> candidates, @Nullable Object[] arguments) {
        Overload chosen = null;
        Object[] added = null;
        Throwable failure = null;
        for (Overload candidate : candidates) {
            TallyAccumulator trial = layout.newAccumulator();
            try {
                candidate.call(trial, arguments);
            } catch (Error e) {
                throw e;
            } catch (Throwable thrown) {
                failure = thrown;
                continue;
            }
            if (chosen == null) {
                chosen = candidate;
                added = trial.content();
            } else if (!Objects.deepEquals(added, trial.content())) {
                throw new IllegalStateException(
                        String.format(
                                "%s cannot retract a row that fits both %s and %s, because they add different things for it."
                                        + " Make the overloads treat NULL alike, or split the function in two."
                                        + " See docs/tallies.md#rules in udfkit.",
                                layout.function(), chosen, candidate));
            }
        }
        if (chosen == null) {
            throw failure != null
                    ? Failures.unchecked(function, failure)
                    : new IllegalStateException(
                            String.format(
                                    "%s has no public accumulate that takes Tallies and %d arguments.",
                                    layout.function(), arguments.length));
        }
        return chosen;
    }
}
