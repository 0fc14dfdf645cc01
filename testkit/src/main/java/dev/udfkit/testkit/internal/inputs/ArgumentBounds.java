package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.core.scenario.Bounds;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Slot;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the arguments that are counts or sizes, by growing them until a call gets costly, and those
 * that are a modulus. The generator then keeps them within reason.
 */
final class ArgumentBounds {
    /** No number is larger than this until its argument has been grown. */
    static final int MODEST = 9999;

    private static final int ROWS_GROWN = 8;
    private static final int PLACES_GROWN = 8;
    private static final long FIRST = 8;
    private static final long DOUBLED_UP_TO = 64;
    private static final long STRIDE = 16;
    private static final long LAST = 1L << 31;
    private static final long LAST_PRIME = 1L << 58;
    private static final long SOME_MODULUS = 113;
    private static final String BY_COST = ", since a call's cost grows with it";

    private final CopyRunner runner;
    private final ScenarioGenerator generator;
    private final FoundInputs foundInputs;
    private final SortedMap<Integer, Long> argumentBounds = new TreeMap<>();
    private final SortedSet<String> notes = new TreeSet<>();

    /** The sites that each row has passed whose numbers were grown. */
    private final Set<Set<Probe>> grown = new HashSet<>();

    private boolean hasTriedARange;

    ArgumentBounds(CopyRunner runner, ScenarioGenerator generator, FoundInputs foundInputs) {
        this.runner = runner;
        this.generator = generator;
        this.foundInputs = foundInputs;
    }

    static boolean isFarTooCostly(Run run) {
        return run.trace.steps() > STRIDE * CallCost.MOST_STEPS;
    }

    /** Learns from a run that was new, or far too costly. */
    void examine(Run run) {
        if (!run.isOfOneRow()) {
            return;
        } else if (takesRemainder(run, 0)) {
            numbers(run.row()).forEach(this::tryAsModulus);
        }
        if (isFarTooCostly(run)) {
            boundTimes(run.row());
            growEach(foundInputs.bounded(run.row()));
        } else if (run.succeeded()
                && !run.row().fields().contains(null)
                && grown.size() < ROWS_GROWN
                && grown.add(run.trace.outcomes().keySet())) {
            growEach(foundInputs.bounded(run.row()));
        }
        // A search for divisors is quick on round numbers.
        if (isFarTooCostly(run) && foundInputs.bounded(run.row()).equals(run.row())) {
            numbers(run.row())
                    .forEach(
                            slot ->
                                    grow(
                                            slot,
                                            size ->
                                                    BigInteger.valueOf(size)
                                                            .nextProbablePrime()
                                                            .longValue(),
                                            LAST_PRIME));
        }
    }

    /** What the report says about it. */
    List<String> notes() {
        SortedSet<String> all = new TreeSet<>(notes);
        argumentBounds.forEach(
                (position, most) ->
                        all.add(
                                note(
                                        position,
                                        String.format(Locale.ROOT, "within %,d", most) + BY_COST)));
        return List.copyOf(all);
    }

    private String note(int position, String bound) {
        return (runner.session.asProcess().isPresent() ? "column " : "argument ")
                + runner.session.signature().label(position)
                + " stayed "
                + bound;
    }

    /** Numbers, and text with digits in it. */
    private List<Slot> numbers(Struct row) {
        return generator.slots(row).stream()
                .filter(slot -> !generator.isOfTheTest(slot.position()))
                .filter(
                        slot ->
                                slot.isNumber()
                                        || (!slot.isBinary()
                                                && StringUtils.containsAny(
                                                        slot.text(), "0123456789".toCharArray())))
                .limit(PLACES_GROWN)
                .collect(toList());
    }

    /** A loop over the days between two dates is not meant for ten thousand years. */
    private void boundTimes(Struct row) {
        List<Slot> slots = generator.slots(row);
        boolean far = slots.stream().map(Slot::value).anyMatch(Bounds::isOfAnotherCentury);
        for (Slot slot : slots) {
            if (far
                    && slot.value() instanceof Temporal
                    && !generator.isOfTheTest(slot.position())) {
                foundInputs.bound(slot.position(), Bounds::inTheseCenturies);
                notes.add(note(slot.position(), "between 1900 and 2100" + BY_COST));
            }
        }
    }

    private void tryAsModulus(Slot slot) {
        boolean isZero = slot.value() instanceof Number && ((Number) slot.value()).longValue() == 0;
        if (isZero
                && takesRemainder(runner.run(slot.withNumber(SOME_MODULUS), true), SOME_MODULUS)) {
            foundInputs.bound(slot.position(), bounds -> bounds.atLeast(1));
            notes.add(note(slot.position(), "above 0, since it is a modulus"));
        }
    }

    private static boolean takesRemainder(Run run, long divisor) {
        return run.trace.observations().stream()
                .filter(
                        seen ->
                                seen.site().kind() == Probe.Kind.ARITHMETIC
                                        && seen.site().operator() == '%')
                .anyMatch(seen -> Objects.equals(seen.operands().get(1), divisor));
    }

    private void growEach(Struct row) {
        for (Slot slot : numbers(row)) {
            grow(slot, size -> size, LAST);
            if (slot.isNumber()) {
                grow(slot, size -> -size, LAST);
            }
        }
        if (argumentBounds.size() > 1) {
            growTogether(row);
            tryAsARange(row);
        }
    }

    /** In strides, and from the last stride that was cheap by doubling. */
    private void grow(Slot slot, LongUnaryOperator valueOf, long last) {
        LongFunction<Struct> rowOf = size -> slot.withNumber(valueOf.applyAsLong(size));
        CallCost base = CallCost.of(runner, rowOf.apply(1));
        long cheap = 1;
        long stride = STRIDE;
        double cheapShare = 0;
        long size = FIRST;
        while (size <= last && !base.run.wasStopped() && !runner.wasCutShort()) {
            Struct row = rowOf.apply(size);
            Object bounded = foundInputs.bounded(row).get(slot.position());
            if (row.equals(rowOf.apply(cheap))
                    || !Objects.equals(bounded, row.get(slot.position()))) {
                return;
            }
            CallCost cost = CallCost.of(runner, row);
            if (cost.shareOfLimit(base) <= 1) {
                cheap = size;
                cheapShare = cost.shareOfLimit(base);
            } else if (size > Math.max(FIRST, 2 * cheap)) {
                stride = 2;
            } else {
                // A call that was cheap until now and suddenly has no end is for the laws to meet.
                if (!cost.run.wasStopped() || cheapShare * STRIDE * STRIDE > 1) {
                    limit(
                            slot.position(),
                            Long.signum(valueOf.applyAsLong(size)) * Math.max(FIRST, cheap));
                }
                return;
            }
            size = cheap * (cheap < DOUBLED_UP_TO ? 2 : stride);
        }
    }

    /** Rows times columns can be too much, though neither is. */
    private void growTogether(Struct row) {
        CallCost base = CallCost.of(runner, withCounts(row, 1));
        long highest = Collections.max(argumentBounds.values());
        for (long size = 2 * FIRST; size <= highest && !runner.wasCutShort(); size *= 2) {
            if (CallCost.of(runner, withCounts(row, size)).shareOfLimit(base) > 4) {
                for (int position : List.copyOf(argumentBounds.keySet())) {
                    limit(position, size / 2);
                }
                return;
            }
        }
    }

    /** Two arguments whose distance is the cost can both stand at the end of their type. */
    private void tryAsARange(Struct row) {
        List<Slot> ends =
                numbers(row).stream()
                        .filter(
                                slot ->
                                        argumentBounds.containsKey(slot.position())
                                                && (slot.value() instanceof Integer
                                                        || slot.value() instanceof Long))
                        .filter(slot -> Objects.equals(slot.value(), row.get(slot.position())))
                        .limit(2)
                        .collect(toList());
        if (ends.size() < 2 || hasTriedARange) {
            return;
        }
        hasTriedARange = true;
        int second = ends.get(1).position();
        LongFunction<Struct> both =
                size ->
                        ends.get(0)
                                .withNumber(size)
                                .with(second, ends.get(1).withNumber(size).get(second));
        CallCost base = CallCost.of(runner, both.apply(1));
        for (long size = FIRST; size < LAST; size *= FIRST) {
            if (runner.wasCutShort()
                    || CallCost.of(runner, both.apply(size)).shareOfLimit(base) > 1) {
                return;
            }
        }
        if (ends.get(0).withValueOf(ends.get(1)).isPresent()) {
            foundInputs.addBeyondTheBounds(both.apply(Long.MAX_VALUE));
            foundInputs.addBeyondTheBounds(both.apply(Long.MIN_VALUE));
        }
    }

    private Struct withCounts(Struct row, long size) {
        Struct changed = row;
        for (int place = 0; place < numbers(changed).size(); place++) {
            Slot slot = numbers(changed).get(place);
            Long most = argumentBounds.get(slot.position());
            changed = most == null ? changed : slot.withNumber(Math.min(size, most));
        }
        return changed;
    }

    private void limit(int position, long size) {
        foundInputs.bound(
                position, bounds -> size > 0 ? bounds.atMost(size) : bounds.atLeast(size));
        argumentBounds.merge(position, Math.abs(size), Math::min);
    }
}
