package dev.udfkit.sdk.ordered;

import static dev.udfkit.sdk.ordered.FakeState.groupOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Guards the cost of a row by what it reads and writes, which unlike time is free of noise. */
class StateAccessTest {
    private static final int ROWS = 2_000;

    @ParameterizedTest
    @CsvSource({"100, 0, 0, 0", "1000, 1, 1.9, 1", "10000, 1, 2, 1", "100000, 2, 4, 2"})
    void aRowTouchesOnePagePerLevel(int size, double maxReads, double medianReads, double writes)
            throws Exception {
        for (LongFunction<Object> series :
                List.<LongFunction<Object>>of(
                        StateAccessTest::random, index -> Long.MAX_VALUE - index)) {
            FakeState state = filled(size, series);
            double margin = size > 100 ? 0.2 : 0;

            slide(state, size, 0, series, OrderedValues::largest);
            assertThat(state.reads / (double) ROWS).isLessThanOrEqualTo(maxReads + margin);
            assertThat(state.writes / (double) ROWS).isBetween(writes, writes + margin);

            slide(state, size, ROWS / 2, series, values -> values.get(values.size() / 2));
            assertThat(state.reads / (double) ROWS).isLessThanOrEqualTo(medianReads + margin);
            assertThat(state.storedBytes()).isLessThan(14L * size);
        }
    }

    @Test
    void aStreamReadsOnlyThePagesItComesTo() throws Exception {
        FakeState state = filled(10_000, StateAccessTest::random);

        read(state.load(), values -> values.descending().limit(3).toList());
        read(state.load(), values -> values.ascending().findFirst());
        read(
                state.load(),
                values ->
                        List.of(
                                values.size(),
                                values.distinctCount(),
                                values.smallest(),
                                values.largest()));

        assertThat(state.reads).isEqualTo(2);
        assertThat(state.writes).isZero();
    }

    @Test
    void aBundleReadsAndWritesEachPageOnce() throws Exception {
        FakeState state = filled(10_000, StateAccessTest::random);
        Group bundle = groupOf(OrderedAccumulator.empty());
        for (int i = 0; i < 2_000; i++) {
            bundle.add(Keys.of(random(-1 - i)));
        }

        state.change(group -> group.merge(bundle));

        int pages = state.pages.getMap().size();
        assertThat(state.reads).isLessThan(pages * 12L / 10);
        assertThat(state.writes).isLessThan(pages * 12L / 10);
    }

    @Test
    void longValuesDoNotBurdenShortOnes() throws Exception {
        LongFunction<Object> words = index -> "x" + Long.toHexString(random(index));
        FakeState state = filled(1_000, words);
        for (String start : List.of("", "x8", "z")) {
            for (int i = 0; i < 10; i++) {
                byte[] key = Keys.of(start + "a".repeat(100_000) + i);
                state.change(group -> group.add(key));
            }
        }

        slide(state, 1_000, 0, words, OrderedValues::distinctCount);

        assertThat(state.bytes / ROWS).isLessThan(5_000);
    }

    @Test
    void stateShrinksWithTheGroup() throws Exception {
        FakeState state = filled(20_000, StateAccessTest::random);

        for (int left = 20_000; left > 10; left--) {
            byte[] key = Keys.of(random(left - 1));
            state.change(group -> group.remove(key));
            if (left % 1_000 == 0) {
                assertThat(state.storedBytes()).isLessThan(14L * left);
                assertThat(state.pages.getMap().size()).isLessThan(left / 40);
            }
        }

        assertThat(state.pages.getMap()).isEmpty();
    }

    private static long random(long index) {
        return new SplittableRandom(index).nextLong();
    }

    private static FakeState filled(int size, LongFunction<Object> series) throws Exception {
        FakeState state = new FakeState();
        for (int i = 0; i < size; i++) {
            byte[] key = Keys.of(series.apply(i));
            state.change(group -> group.add(key));
        }
        state.resetCounts();
        return state;
    }

    /** Takes turns to add the next value of the series and to retract the oldest. */
    private static void slide(
            FakeState state,
            int size,
            int oldest,
            LongFunction<Object> series,
            Function<OrderedValues<Object>, Object> result)
            throws Exception {
        state.resetCounts();
        for (int i = oldest; i < oldest + ROWS / 2; i++) {
            byte[] added = Keys.of(series.apply(size + i));
            byte[] removed = Keys.of(series.apply(i));
            state.process(accumulator -> read(accumulator, result), group -> group.add(added));
            state.process(accumulator -> read(accumulator, result), group -> group.remove(removed));
        }
    }

    private static Object read(
            OrderedAccumulator accumulator, Function<OrderedValues<Object>, Object> result) {
        return groupOf(accumulator).read(result, Keys::value, Function::apply, none -> null);
    }
}
