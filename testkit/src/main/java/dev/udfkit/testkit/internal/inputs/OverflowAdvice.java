package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Observation;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects arithmetic on the arguments that wraps around, which is wrong in every plan alike. */
final class OverflowAdvice {
    static final String NAME = "WrapAround";

    private static final int PLACES_NAMED = 3;

    /** Adding so little wraps only at the very end of a type. */
    private static final long SMALL_STEP = 1000;

    /** Nothing that people count comes near it, and any product with it wraps. */
    private static final double BEYOND_ANY_DATA = 0x1p53;

    private final boolean aggregates;
    private final Map<String, Observation> smallest = new LinkedHashMap<>();

    OverflowAdvice(boolean aggregates) {
        this.aggregates = aggregates;
    }

    void observe(Run run) {
        for (Observation seen : run.trace.observations()) {
            if (seen.site().kind() == Probe.Kind.ARITHMETIC
                    && run.succeeded()
                    && matters(seen)
                    && isOnAnArgument(seen, run.scenario)) {
                smallest.merge(
                        seen.site().place(),
                        seen,
                        (known, other) ->
                                exactly(other).abs().compareTo(exactly(known).abs()) < 0
                                        ? other
                                        : known);
            }
        }
    }

    List<String> advice() {
        return smallest.values().stream()
                .limit(PLACES_NAMED)
                .map(OverflowAdvice::describe)
                .collect(toList());
    }

    private boolean matters(Observation seen) {
        Probe site = seen.site();
        if (site.operator() == '%' || site.isInAHash()) {
            return false;
        }
        if (Math.max(Math.abs((double) operand(seen, 0)), Math.abs((double) operand(seen, 1)))
                        > BEYOND_ANY_DATA
                && site.operator() == '*') {
            return false;
        }
        // Flink's own SUM of BIGINT wraps too.
        boolean isLongSum = aggregates && !site.isNarrow();
        return site.operator() == '*'
                || (!isLongSum
                        && Math.abs((double) operand(seen, 0)) > SMALL_STEP
                        && Math.abs((double) operand(seen, 1)) > SMALL_STEP);
    }

    private static boolean isOnAnArgument(Observation seen, Scenario scenario) {
        return PlainValues.leaves(scenario.addedRows())
                .filter(leaf -> leaf instanceof Number && !PlainValues.isFloatingPoint(leaf))
                .anyMatch(leaf -> seen.operands().contains(((Number) leaf).longValue()));
    }

    private static String describe(Observation seen) {
        Probe site = seen.site();
        String exact =
                Map.of('+', "addExact", '-', "subtractExact", '*', "multiplyExact")
                        .get(site.operator());
        return String.format(
                Locale.ROOT,
                "%s computes %d %c %d as %s, which wraps around to %d.\n%s, or fail loudly with Math.%s. %s",
                site.place(),
                operand(seen, 0),
                site.operator(),
                operand(seen, 1),
                site.isNarrow() ? "an int" : "a long",
                site.isNarrow() ? exactly(seen).intValue() : exactly(seen).longValue(),
                site.isNarrow() ? "Compute in long" : "Compute in BigDecimal",
                exact,
                Manual.see("laws.md#wraparound"));
    }

    private static BigInteger exactly(Observation seen) {
        BigInteger left = BigInteger.valueOf(operand(seen, 0));
        BigInteger right = BigInteger.valueOf(operand(seen, 1));
        char operator = seen.site().operator();
        return operator == '*'
                ? left.multiply(right)
                : operator == '+' ? left.add(right) : left.subtract(right);
    }

    private static long operand(Observation seen, int side) {
        return (Long) requireNonNull(seen.operands().get(side));
    }
}
