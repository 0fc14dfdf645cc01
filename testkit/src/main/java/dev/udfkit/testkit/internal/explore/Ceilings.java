package dev.udfkit.testkit.internal.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cost.Effort;
import dev.udfkit.testkit.internal.probe.Observation;
import dev.udfkit.testkit.internal.probe.Site;
import dev.udfkit.testkit.internal.scenario.Bounds;
import dev.udfkit.testkit.internal.scenario.Guide;
import dev.udfkit.testkit.internal.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.scenario.Slot;
import dev.udfkit.testkit.internal.value.Bytes;
import dev.udfkit.testkit.internal.value.PlainValues;
import dev.udfkit.testkit.internal.value.Struct;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the arguments that are counts or sizes, by growing them until a call gets costly, and those
 * that are a modulus. The generator then keeps them within reason.
 */
final class Ceilings {
    /** No number is larger than this until its argument has been grown. */
    static final int MODEST = 9999;

    private static final int ROWS_GROWN = 8;
    private static final long FIRST = 8;
    private static final long LAST = 1L << 31;

    // What one call may take.
    private static final long STEPS = 100_000;
    private static final long RESULT_SIZE = 50_000;
    private static final long ALLOCATED_BYTES = 6_000_000;
    private static final Duration TIME = Duration.ofMillis(400);

    private final Runner runner;
    private final ScenarioGenerator generator;
    private final Guide guide;
    private final IntPredicate isFree;
    private final SortedMap<Integer, Long> ceilings = new TreeMap<>();
    private final SortedSet<Integer> moduli = new TreeSet<>();
    private int grown;

    /**
     * @param isFree whether the test has left the size of an argument open
     */
    Ceilings(Runner runner, ScenarioGenerator generator, Guide guide, IntPredicate isFree) {
        this.runner = runner;
        this.generator = generator;
        this.guide = guide;
        this.isFree = isFree;
    }

    /** Learns from a run that was new, or that had to be stopped. */
    void examine(Run run) {
        if (!run.isOfOneRow()) {
            return;
        }
        Struct row = guide.bounded(run.row());
        if (run.trail.observations().stream().anyMatch(seen -> isRemainderBy(seen, 0))) {
            slots(row).forEach(this::tryAsModulus);
        }
        if (run.wasStopped()
                || (run.succeeded() && !row.fields().contains(null) && grown++ < ROWS_GROWN)) {
            for (Slot slot : slots(row)) {
                grow(slot, 1);
                if (slot.isNumber()) {
                    grow(slot, -1);
                }
            }
            lowerTogether(row);
        }
    }

    /** What the report says about it. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        ceilings.forEach(
                (position, most) ->
                        notes.add(
                                String.format(
                                        Locale.ROOT,
                                        "argument %d stayed within %,d, since a call's cost grows with it",
                                        position,
                                        most)));
        moduli.forEach(
                position ->
                        notes.add(
                                "argument " + position + " stayed above 0, since it is a modulus"));
        return notes;
    }

    private List<Slot> slots(Struct row) {
        return generator.slots(row).stream()
                .filter(slot -> isFree.test(slot.position()))
                .filter(
                        slot ->
                                slot.isNumber()
                                        || (!slot.isBinary()
                                                && slot.text()
                                                        .chars()
                                                        .anyMatch(Character::isDigit)))
                .limit(ROWS_GROWN)
                .collect(toList());
    }

    private void tryAsModulus(Slot slot) {
        int prime = 113;
        if (slot.value() instanceof Number
                && ((Number) slot.value()).longValue() == 0
                && runner
                        .run(slot.withNumber(BigDecimal.valueOf(prime)), true)
                        .trail
                        .observations()
                        .stream()
                        .anyMatch(seen -> isRemainderBy(seen, prime))) {
            moduli.add(slot.position());
            guide.bound(slot.position(), guide.boundsOf(slot.position()).atLeast(1));
        }
    }

    private static boolean isRemainderBy(Observation seen, long divisor) {
        return seen.site().kind() == Site.Kind.ARITHMETIC
                && seen.site().operator() == '%'
                && Objects.equals(seen.operands().get(1), divisor);
    }

    /** In strides, and from the last stride that was cheap by doubling. */
    private void grow(Slot slot, int sign) {
        LongFunction<Struct> at = size -> slot.withNumber(BigDecimal.valueOf(sign * size));
        Cost base = measure(at.apply(1));
        long cheap = 1;
        long stride = 16;
        double share = 0;
        for (long size = FIRST;
                size <= LAST && !base.run.wasStopped() && !runner.wasCutShort();
                size = cheap * (cheap < 64 ? 2 : stride)) {
            Struct row = at.apply(size);
            if (!Objects.equals(guide.bounded(row).get(slot.position()), row.get(slot.position()))
                    || row.equals(at.apply(cheap))) {
                return;
            }
            Cost cost = measure(row, base);
            if (cost.shareOfLimit(base) <= 1) {
                cheap = size;
                share = cost.shareOfLimit(base);
            } else if (size > 2 * cheap && size > FIRST) {
                stride = 2;
            } else {
                // A call that was cheap until now and suddenly does not end is for the laws to
                // meet.
                if (!cost.run.wasStopped() || share > 1.0 / 256) {
                    limit(slot.position(), sign * Math.max(FIRST, cheap));
                }
                return;
            }
        }
    }

    /** Rows times columns can be too much, though neither is. */
    private void lowerTogether(Struct row) {
        Cost base = ceilings.size() > 1 ? measure(row) : null;
        for (long size = 2 * FIRST;
                base != null && size <= Collections.max(ceilings.values()) && !runner.wasCutShort();
                size *= 2) {
            Struct grownRow = row;
            for (int i = 0; i < slots(grownRow).size(); i++) {
                Slot slot = slots(grownRow).get(i);
                Long most = ceilings.get(slot.position());
                grownRow =
                        most == null
                                ? grownRow
                                : slot.withNumber(BigDecimal.valueOf(Math.min(size, most)));
            }
            if (measure(grownRow, base).shareOfLimit(base) > 4) {
                for (int position : List.copyOf(ceilings.keySet())) {
                    limit(position, size / 2);
                }
                return;
            }
        }
    }

    private void limit(int position, long size) {
        Bounds bounds = guide.boundsOf(position);
        guide.bound(position, size > 0 ? bounds.atMost(size) : bounds.atLeast(size));
        ceilings.merge(position, Math.abs(size), Math::min);
    }

    /** The first run down a path loads classes, so a costly one is tried again. */
    private Cost measure(Struct row, Cost base) {
        Cost cost = measure(row);
        return cost.shareOfLimit(base) > 1 && !cost.run.wasStopped() ? measure(row) : cost;
    }

    private Cost measure(Struct row) {
        AtomicReference<Run> run = new AtomicReference<>();
        Effort effort = Effort.of(1, () -> run.set(runner.run(row, false)));
        return new Cost(requireNonNull(run.get()), effort);
    }

    /**
     * Steps and the result's size repeat exactly. Bytes and time stand behind them, for libraries.
     */
    private static final class Cost {
        final Run run;
        final long[] amounts;

        Cost(Run run, Effort effort) {
            this.run = run;
            long size = PlainValues.leaves(run.answer).mapToLong(Cost::sizeOf).sum();
            this.amounts =
                    new long[] {
                        run.trail.steps(), size, (long) effort.allocatedBytes, (long) effort.nanos
                    };
        }

        double shareOfLimit(Cost base) {
            double[] limits = {STEPS, RESULT_SIZE, ALLOCATED_BYTES, (double) TIME.toNanos()};
            return IntStream.range(0, limits.length)
                    .mapToDouble(
                            i ->
                                    amounts[i]
                                            / Math.max(
                                                    limits[i], i < 2 ? 4.0 * base.amounts[i] : 0))
                    .max()
                    .orElseThrow();
        }

        private static long sizeOf(@Nullable Object leaf) {
            return leaf instanceof String
                    ? ((String) leaf).length()
                    : leaf instanceof Bytes ? ((Bytes) leaf).toArray().length : 8;
        }
    }
}
