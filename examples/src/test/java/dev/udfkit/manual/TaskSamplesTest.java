package dev.udfkit.manual;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.examples.maxprice.MaxPrice;
import dev.udfkit.examples.ordered.Median;
import dev.udfkit.examples.ordered.TopThree;
import dev.udfkit.examples.strings.CompressedSize;
import dev.udfkit.examples.tally.Percentile;
import dev.udfkit.sdk.ParsingTable;
import dev.udfkit.sdk.SkipsBadRecords;
import dev.udfkit.testkit.LawReport;
import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.QueryAssert;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The code that the manual shows on its pages for the checker, the sdk, plans and queries. */
@ExtendWith(SqlExtension.class)
class TaskSamplesTest {
    /** This module's build fails on a warning, so the suppression is put to the test. */
    @SuppressWarnings("Nondeterministic") // One id for the whole query is what we want.
    public static class QueryId extends ScalarFunction {
        public String eval() {
            return UUID.randomUUID().toString();
        }
    }

    public static class TryParseNumber extends ParsingTable<String, Integer>
            implements SkipsBadRecords {
        @Override
        protected List<Integer> parse(String message) {
            return List.of(Integer.valueOf(message));
        }
    }

    @Test
    void badRecord() {
        assertThatTable(TryParseNumber.class)
                .given("twelve")
                .emitsNothing()
                .hasMetric("numBadRecordsSkipped", 1);
    }

    @Test
    void jobParameter() {
        assertThatScalar(CompressedSize.class)
                .withJobParameter("compression.level", "9")
                .obeysLaws();
    }

    @Test
    void orderedState() {
        assertThatAggregate(Median.class)
                .given(insert(1), insert(9), insert(4), delete(9))
                .returns(2.5);
    }

    @Test
    void orderedRows() {
        assertThatTableAggregate(TopThree.class)
                .given(insert(7, "a"), insert(9, "b"))
                .emitsAll(List.of(row("b", 9), row("a", 7)));
    }

    @Test
    void tallyWithAConstant() {
        assertThatAggregate(Percentile.class).withConstant(1, 0.9).obeysLaws();
    }

    @Test
    @Tag("slow")
    void plansThatAFunctionServes() {
        LawReport report = assertThatAggregate(MaxPrice.class).onCluster().obeysLaws();

        assertThat(report.passedPlans()).contains(Plan.TUMBLE);
        assertThat(report.skippedPlans()).containsKey(Plan.HOP);
    }

    @Test
    void changelog(Sql sql) {
        sql.table("visits", "name STRING", insert("ada"), insert("ada"), insert("bob"));

        QueryAssert counts = sql.assertThatQuery("SELECT name, COUNT(*) FROM visits GROUP BY name");

        counts.hasRows(row("bob", 1), row("ada", 2));
        counts.hasChangelog(insert("ada", 1), update("ada", 1).to("ada", 2), insert("bob", 1));
        counts.rows().allMatch(row -> row.<Long>getFieldAs(1) > 0);
    }

    @Test
    void settingsAndFailure(Sql sql) {
        sql.function("compressed_size", CompressedSize.class)
                .withJobParameter("compression.level", "11")
                .set("table.local-time-zone", "Europe/Berlin")
                .withTimeout(Duration.ofMinutes(5))
                .table("texts", "text STRING", insert("tea"));

        sql.assertThatQuery("SELECT compressed_size(text) FROM texts")
                .fails()
                .hasMessageContaining("from 0 to 9");
    }
}
