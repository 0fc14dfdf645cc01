package dev.udfkit.sdk.ordered;

import static dev.udfkit.sdk.ordered.FakeState.groupOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pages are edited in place, but never one that Flink may still show to somebody else. */
class SharedPagesTest {
    @Test
    void aChangeLeavesAnEarlierSmallAccumulatorAlone() throws Exception {
        FakeState state = filled(50);
        OrderedAccumulator earlier = state.load();
        List<String> before = content(earlier);

        state.change(group -> group.remove(Keys.of(7L)));

        assertThat(content(earlier)).isEqualTo(before);
    }

    @Test
    void aChangeLeavesAnEarlierAccumulatorThatHasShrunkAlone() throws Exception {
        FakeState state = filled(1_000);
        for (long value = 1; value < 990; value++) {
            byte[] key = Keys.of(value);
            state.change(group -> group.remove(key));
        }
        OrderedAccumulator earlier = state.load();
        List<String> before = content(earlier);
        assertThat(earlier.pages.getMap()).isEmpty();

        state.change(group -> group.add(Keys.of(1_000L)));

        assertThat(content(earlier)).isEqualTo(before);
    }

    @Test
    void aChangeAfterAMergeLeavesTheOtherSideAlone() {
        OrderedAccumulator other = OrderedAccumulator.empty();
        groupOf(other).add(Keys.of(1L));
        groupOf(other).add(Keys.of(2L));
        List<String> before = content(other);
        Group merged = groupOf(OrderedAccumulator.empty());

        merged.merge(groupOf(other));
        merged.remove(Keys.of(1L));

        assertThat(content(other)).isEqualTo(before);
    }

    @Test
    void aReadThatMeetsExpiredPagesChangesNothing() throws Exception {
        FakeState state = filled(5_000);
        state.expirePagesWrittenBefore(4_000);
        OrderedAccumulator accumulator = state.load();
        List<String> before = content(accumulator);

        Long left =
                groupOf(accumulator)
                        .read(
                                this,
                                Keys::value,
                                (test, values) -> values.ascending().count(),
                                test -> 0L);

        assertThat(left).isBetween(1_000L, 2_000L);
        assertThat(content(accumulator)).isEqualTo(before);
    }

    private static FakeState filled(int size) throws Exception {
        FakeState state = new FakeState();
        for (; state.now < size; state.now++) {
            state.change(group -> group.add(Keys.of(state.now)));
        }
        return state;
    }

    private static List<String> content(OrderedAccumulator accumulator) {
        return Stream.concat(
                        Stream.of(accumulator.values, accumulator.summary),
                        accumulator.pages.getMap().values().stream())
                .map(Arrays::toString)
                .toList();
    }
}
