package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A group of values, and a second group that ranks them by how often they occur. A rank's key is
 * the negated count, then the value. Values that occur once, often most of them, need no rank: they
 * come last, in the order that they have anyway.
 *
 * <p>Under a TTL the two expire apart. A row writes to both, so both keep a young value. An older
 * one counts only while they agree about it.
 */
final class Ranking {
    private final Group values;
    private final Group ranks;

    Ranking(Group values, Group ranks) {
        this.values = values;
        this.ranks = ranks;
    }

    void change(byte[] key, long by) {
        recount(key, by);
        save();
    }

    void merge(Group otherValues) {
        otherValues.forEachChange(this::recount);
        save();
    }

    long count(byte[] key) {
        long count = values.count(key);
        boolean unranked = count > 1 && values.canExpire() && ranks.count(rank(count, key)) == 0;
        return count < 0 || unranked ? 0 : count;
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // The caller put the values there.
    <T> @Nullable T mostFrequent() {
        if (values.canExpire()) {
            return this.<T>byFrequency().findFirst().map(Map.Entry::getKey).orElse(null);
        }
        OrderedValues<Map.Entry<Long, T>> ranked = ranks.view(Keys::pair);
        if (!ranked.isEmpty()) {
            return ranked.smallest().getValue();
        }
        OrderedValues<T> singles = values.view(Keys::value);
        return singles.isEmpty() ? null : singles.smallest();
    }

    <T> Stream<Map.Entry<T, Long>> byFrequency() {
        return Stream.concat(
                repeated(),
                values.view(Keys::<T>value).singles().map(value -> Map.entry(value, 1L)));
    }

    private <T> Stream<Map.Entry<T, Long>> repeated() {
        return ranks.view(Keys::<Long, T>pair)
                .ascending()
                .filter(rank -> !values.canExpire() || isCurrent(rank))
                .map(rank -> Map.entry(rank.getValue(), -rank.getKey()));
    }

    private void recount(byte[] key, long by) {
        long before = values.countAndChange(key, by);
        if (before > 1) {
            ranks.discard(rank(before, key), 1);
        }
        if (before + by > 1) {
            byte[] rank = rank(before + by, key);
            if (!values.canExpire() || ranks.count(rank) == 0) {
                ranks.change(rank, 1);
            }
        }
    }

    private void save() {
        if (values.canExpire()) {
            dropOutdatedLeaders();
        }
        values.save();
        ranks.save();
    }

    /** Or every result would have to step over them. */
    private void dropOutdatedLeaders() {
        while (true) {
            Map.Entry<Long, Object> leader =
                    ranks.view(Keys::<Long, Object>pair).ascending().findFirst().orElse(null);
            if (leader == null || isCurrent(leader)) {
                return;
            }
            ranks.discard(Keys.of(leader.getKey(), leader.getValue()), 1);
        }
    }

    private boolean isCurrent(Map.Entry<Long, ?> rank) {
        return values.count(Keys.of(rank.getValue())) == -rank.getKey();
    }

    private static byte[] rank(long count, byte[] key) {
        byte[] first = Keys.of(-count);
        byte[] rank = Arrays.copyOf(first, first.length + key.length);
        System.arraycopy(key, 0, rank, first.length, key.length);
        return rank;
    }
}
