package dev.udfkit.sdk.ordered;

import static dev.udfkit.sdk.ordered.FakeState.groupOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds a group against a sorted list. {@code -Dudfkit.seeds=N} runs N seeds for each shape. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // A broken tree can loop.
class GroupPropertyTest {
    private static final int STEPS = 6_000;

    /** Kinds of value that give trees of different shapes. */
    enum Shape {
        FEW,
        SHORT,
        RISING,
        FALLING,
        WIDE_SEPARATORS,
        AROUND_A_PIECE,
        NESTED;

        String next(Random random, int step) {
            return switch (this) {
                case FEW -> "" + random.nextInt(5);
                case SHORT -> "" + random.nextInt(5_000);
                case RISING -> "x".repeat(40) + (100_000 + step);
                case FALLING -> "x".repeat(40) + (900_000 - step / 2);
                case WIDE_SEPARATORS -> "x".repeat(55) + random.nextInt(100_000);
                case AROUND_A_PIECE -> random.nextInt(300) + "x".repeat(57 + random.nextInt(8));
                case NESTED ->
                        "x".repeat(List.of(0, 70, 900, 1_200).get(random.nextInt(4)))
                                + random.nextInt(500);
            };
        }
    }

    static Stream<Arguments> runs() {
        return LongStream.range(0, Long.getLong("udfkit.seeds", 1))
                .boxed()
                .flatMap(seed -> Stream.of(Shape.values()).map(shape -> Arguments.of(shape, seed)));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void agreesWithASortedListWhileItGrowsAndEmpties(Shape shape, long seed) throws Exception {
        Random random = new Random(seed);
        FakeState state = new FakeState();
        List<String> expected = new ArrayList<>();

        for (int step = 0; step < STEPS || !expected.isEmpty(); step++) {
            double growth = step < STEPS * 0.6 ? 0.9 : step < STEPS ? 0.5 : 0.1;
            boolean bundled = random.nextInt(100) == 0;
            OrderedAccumulator target = bundled ? OrderedAccumulator.empty() : state.load();
            for (int rows = bundled ? random.nextInt(100) : 1; rows > 0; rows--) {
                if (expected.isEmpty() || random.nextDouble() < growth) {
                    String value = shape.next(random, step);
                    int at = Collections.binarySearch(expected, value);
                    expected.add(at < 0 ? ~at : at, value);
                    groupOf(target).add(Keys.of(value));
                } else {
                    int at =
                            switch (random.nextInt(5)) {
                                case 0 -> 0;
                                case 1 -> expected.size() - 1;
                                default -> random.nextInt(expected.size());
                            };
                    groupOf(target).remove(Keys.of(expected.remove(at)));
                }
            }
            if (bundled) {
                state.change(group -> group.merge(groupOf(target)));
            } else {
                state.store(target);
            }
            checkRanks(state.load(), expected, random);
            if (step % 500 == 0) {
                checkWhole(state.load(), expected);
            }
        }

        assertThat(state.pages.getMap()).isEmpty();
        assertThat(state.storedBytes()).isLessThan(16);
    }

    @ParameterizedTest
    @MethodSource("runs")
    void cancelsRetractionsThatComeBeforeTheirValues(Shape shape, long seed) throws Exception {
        Random random = new Random(seed);
        List<Map.Entry<String, Boolean>> changes = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int step = 0; step < STEPS / 3; step++) {
            String value = shape.next(random, step);
            changes.add(Map.entry(value, true));
            if (random.nextBoolean()) {
                changes.add(Map.entry(value, false));
            } else {
                expected.add(value);
            }
        }
        changes.add(Map.entry("never seen", false));
        Collections.shuffle(changes, random);
        Collections.sort(expected);

        FakeState other = new FakeState();
        List<OrderedAccumulator> parts =
                List.of(OrderedAccumulator.empty(), OrderedAccumulator.empty(), other.load());
        for (Map.Entry<String, Boolean> change : changes) {
            Group part = groupOf(parts.get(random.nextInt(parts.size())));
            if (change.getValue()) {
                part.add(Keys.of(change.getKey()));
            } else {
                part.remove(Keys.of(change.getKey()));
            }
        }

        for (OrderedAccumulator whole :
                List.of(OrderedAccumulator.empty(), new FakeState().load())) {
            for (OrderedAccumulator part : parts) {
                groupOf(whole).merge(groupOf(part));
            }
            checkWhole(whole, expected);
        }
    }

    @ParameterizedTest
    @MethodSource("runs")
    void keepsEveryYoungValueAndInventsNoneWhilePagesExpire(Shape shape, long seed)
            throws Exception {
        Random random = new Random(seed);
        FakeState state = new FakeState();
        state.expires = true;
        Map<String, Long> addedAt = new HashMap<>();
        List<String> live = new ArrayList<>();
        long horizon = 0;

        for (int step = 0; step < STEPS; step++) {
            state.now = step;
            String fresh = shape.next(random, step);
            String old = live.isEmpty() ? fresh : live.get(random.nextInt(live.size()));
            byte[] oldKey = Keys.of(old);
            int kind = random.nextInt(10);
            FakeState.Change change;
            if (live.isEmpty() || (kind > 1 && !addedAt.containsKey(fresh))) {
                live.add(fresh);
                addedAt.put(fresh, state.now);
                change = group -> group.add(Keys.of(fresh));
            } else if (kind == 0) {
                live.remove(old);
                addedAt.remove(old);
                change = group -> group.remove(oldKey);
            } else {
                // An update that leaves the value as it was, in one bundle.
                Group bundle = groupOf(OrderedAccumulator.empty());
                bundle.remove(oldKey);
                bundle.add(oldKey);
                addedAt.put(old, state.now);
                change = group -> group.merge(bundle);
            }
            double fraction = random.nextDouble();
            String probed =
                    state.process(
                            accumulator ->
                                    read(
                                            accumulator,
                                            values ->
                                                    values.get((long) (fraction * values.size()))),
                            change);
            assertThat(probed == null || addedAt.containsKey(probed)).isTrue();

            if (random.nextInt(1_000) == 0 || step == STEPS * 2 / 3) {
                horizon = Math.max(horizon, step - random.nextInt(60));
                state.expirePagesWrittenBefore(horizon);
            }
            if (step % 150 == 0) {
                long youngFrom = horizon;
                List<String> kept = read(state.load(), values -> values.ascending().toList());
                kept = kept == null ? List.of() : kept;
                Set<String> keptSet = new HashSet<>(kept);
                assertThat(kept).isSorted().hasSameSizeAs(keptSet);
                assertThat(kept.stream().filter(value -> !addedAt.containsKey(value))).isEmpty();
                assertThat(
                                live.stream()
                                        .filter(
                                                value ->
                                                        addedAt.get(value) >= youngFrom
                                                                && !keptSet.contains(value)))
                        .isEmpty();
                checkWhole(state.load(), kept);
            }
        }

        assertThat(state.misses > 0).as("met an expired page").isEqualTo(shape != Shape.FEW);
        for (String value : live) {
            state.change(group -> group.remove(Keys.of(value)));
        }
        checkWhole(state.load(), List.of());
    }

    private static void checkRanks(
            OrderedAccumulator accumulator, List<String> expected, Random random) {
        if (expected.isEmpty()) {
            checkWhole(accumulator, expected);
            return;
        }
        int rank = random.nextInt(expected.size());
        List<Object> actual =
                read(
                        accumulator,
                        values ->
                                List.of(
                                        values.size(),
                                        values.smallest(),
                                        values.get(rank),
                                        values.largest()));
        assertThat(actual)
                .isEqualTo(
                        List.of(
                                (long) expected.size(),
                                expected.get(0),
                                expected.get(rank),
                                expected.get(expected.size() - 1)));
    }

    private static void checkWhole(OrderedAccumulator accumulator, List<String> expected) {
        // The counts come first, so that they are out of date if the walk meets an expired page.
        List<Object> actual =
                read(
                        accumulator,
                        values ->
                                List.of(
                                        values.size(),
                                        values.distinctCount(),
                                        values.smallest(),
                                        values.largest(),
                                        values.descending().toList(),
                                        values.ascending().toList()));
        if (expected.isEmpty()) {
            assertThat(actual).isNull();
            return;
        }
        List<String> reversed = new ArrayList<>(expected);
        Collections.reverse(reversed);
        assertThat(actual)
                .isEqualTo(
                        List.of(
                                (long) expected.size(),
                                expected.stream().distinct().count(),
                                expected.get(0),
                                reversed.get(0),
                                reversed,
                                expected));
    }

    private static <R> R read(
            OrderedAccumulator accumulator, Function<OrderedValues<String>, R> computation) {
        return groupOf(accumulator)
                .read(computation, Keys::<String>value, Function::apply, none -> null);
    }
}
