package dev.udfkit.testkit.internal.core.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in no order, such as the result of a table aggregate. */
public final class Bag {
    private final Map<@Nullable Object, Integer> counts = new LinkedHashMap<>();

    public static Bag of(Collection<? extends @Nullable Object> rows) {
        Bag bag = new Bag();
        rows.forEach(bag::add);
        return bag;
    }

    public void add(@Nullable Object row) {
        adjust(row, 1);
    }

    /** Takes one copy away. A row that is not there is remembered as a stray retraction. */
    public void retract(@Nullable Object row) {
        adjust(row, -1);
    }

    public List<@Nullable Object> rows() {
        return expand(1);
    }

    public List<@Nullable Object> strayRetractions() {
        return expand(-1);
    }

    public Bag copy() {
        Bag copy = new Bag();
        copy.counts.putAll(counts);
        return copy;
    }

    private void adjust(@Nullable Object row, int change) {
        counts.merge(row, change, (a, b) -> a + b == 0 ? null : a + b);
    }

    private List<@Nullable Object> expand(int sign) {
        List<@Nullable Object> rows = new ArrayList<>();
        counts.forEach(
                (row, count) -> rows.addAll(Collections.nCopies(Math.max(0, sign * count), row)));
        return rows;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bag && counts.equals(((Bag) other).counts);
    }

    @Override
    public int hashCode() {
        return counts.hashCode();
    }

    @Override
    public String toString() {
        List<@Nullable Object> stray = strayRetractions();
        String rows = rows().isEmpty() ? "no rows" : ValueText.joinSorted(rows());
        return stray.isEmpty()
                ? rows
                : rows
                        + ", and a retraction of "
                        + ValueText.joinSorted(stray)
                        + ", which was not emitted";
    }
}
