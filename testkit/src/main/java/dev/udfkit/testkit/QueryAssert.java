package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.query.QueryResult;
import java.util.Arrays;
import org.apache.flink.types.Row;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.ListAssert;

/** Assertions on what a query has produced. Values are read by the types of its columns. */
public final class QueryAssert {
    private final QueryResult result;

    QueryAssert(QueryResult result) {
        this.result = result;
    }

    /** Checks the exact changelog, in order. */
    @CanIgnoreReturnValue
    public QueryAssert hasChangelog(Change... expected) {
        result.expectChangelog(Change.changelog(Arrays.asList(expected)));
        return this;
    }

    /** Checks the final table, in any order. */
    @CanIgnoreReturnValue
    public QueryAssert hasRows(Row... expected) {
        result.expectTable(Arrays.asList(expected));
        return this;
    }

    /** Checks a metric of the job's functions, as {@link Outcome#hasMetric} does. */
    @CanIgnoreReturnValue
    public QueryAssert hasMetric(String name, Object expected) {
        result.metrics().expect(name, expected);
        return this;
    }

    /** Goes on with AssertJ on the changelog: rows with their kinds and field names. */
    @CheckReturnValue
    public ListAssert<Row> changelog() {
        return assertThat(result.changelogAsRows());
    }

    /** Goes on with AssertJ on the final table. */
    @CheckReturnValue
    public ListAssert<Row> rows() {
        return assertThat(result.tableAsRows());
    }
}
