package dev.udfkit.sdk.ordered;

import java.util.stream.Stream;

/**
 * A read-only view of a group's current values, with duplicates, in SQL's ascending order. It is
 * valid only while the result is being computed. The ordered base classes never pass an empty one;
 * a tally may, and there is then no smallest or largest value.
 *
 * <p>No method reads more than O(log n) pages of state. A stream reads further pages only as it
 * comes to them.
 *
 * @param <T> a value
 */
public interface OrderedValues<T> {
    /** The number of values, counting duplicates. */
    long size();

    /** Whether there are no values. */
    default boolean isEmpty() {
        return size() == 0;
    }

    /** The number of different values. */
    long distinctCount();

    /** The first value. */
    T smallest();

    /** The last value. */
    T largest();

    /**
     * The value that has {@code rank} values before it.
     *
     * @throws IndexOutOfBoundsException unless {@code 0 <= rank < size()}
     */
    T get(long rank);

    /** The values from the smallest up. */
    Stream<T> ascending();

    /** The values from the largest down. */
    Stream<T> descending();
}
