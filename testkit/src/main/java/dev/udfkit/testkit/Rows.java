package dev.udfkit.testkit;

import static java.util.stream.Collectors.toList;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.types.Row;

/**
 * A group's rows in order of arrival, for a reference. Each holds the arguments as the function
 * gets them.
 */
public final class Rows extends AbstractList<Row> {
    private final List<Object[]> rows;

    Rows(List<Object[]> rows) {
        this.rows = rows;
    }

    /** The values of one argument, counted from 0, without the NULLs. */
    public <T> Stream<T> values(int position, Class<T> type) {
        return rows.stream().map(row -> row[position]).filter(Objects::nonNull).map(type::cast);
    }

    /** The rows in which no argument is NULL. */
    public Rows withoutNulls() {
        return new Rows(
                rows.stream().filter(row -> !Arrays.asList(row).contains(null)).collect(toList()));
    }

    @Override
    public Row get(int index) {
        return Row.of(rows.get(index));
    }

    @Override
    public int size() {
        return rows.size();
    }
}
