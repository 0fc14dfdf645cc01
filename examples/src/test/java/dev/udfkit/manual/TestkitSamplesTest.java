package dev.udfkit.manual;

import static dev.udfkit.testkit.UdfAssertions.allFunctionsIn;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.crash;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.elapse;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static dev.udfkit.testkit.UdfAssertions.watermark;

import dev.udfkit.examples.ordered.TopThree;
import dev.udfkit.examples.sensor.AvgTemperature;
import dev.udfkit.examples.strings.CompressedSize;
import dev.udfkit.examples.strings.Split;
import dev.udfkit.examples.strings.StringLength;
import dev.udfkit.examples.weighted.WeightedAvg;
import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/** The code that the manual shows for the testkit. */
class TestkitSamplesTest {
    @Test
    void examples() {
        assertThatAggregate(WeightedAvg.class)
                .given(insert(10, 1), insert(20, 2), insert(30, 3), delete(20, 2))
                .returns(25);

        assertThatTableAggregate(TopThree.class)
                .given(insert(7, "a"), insert(5, "b"), update(5, "b").to(9, "b"))
                .emits(row("b", 9), row("a", 7));

        assertThatScalar(StringLength.class).given("牛奶").returns(2);
        assertThatTable(Split.class).given("a|b").emits("a", "b");
    }

    @Test
    void tolerance() {
        assertThatAggregate(AvgTemperature.class)
                .withTolerance(0.01)
                .given(insert(20.0), insert(21.0), insert(21.0))
                .returns(20.67);
    }

    @Test
    void jobParameterAndException() {
        assertThatScalar(CompressedSize.class)
                .withJobParameter("compression.level", "11")
                .given("text")
                .fails()
                .hasMessageContaining("from 0 to 9");
    }

    @Test
    void laws() {
        assertThatAggregate(WeightedAvg.class).obeysLaws();

        assertThatAggregate(WeightedAvg.class)
                .withGenerator(0, random -> random.nextInt(10_000))
                .withValues(1, 1, 2, 5)
                .mustRetract()
                .mustMerge()
                .obeysLaws();
    }

    @Test
    void onTheCluster() {
        assertThatAggregate(WeightedAvg.class)
                .onCluster(Plan.GROUP_BY_UPDATING, Plan.TWO_PHASE_2)
                .given(insert(10, 1), insert(20, 2), update(20, 2).to(40, 2))
                .returns(30);
    }

    @Test
    @Tag("slow")
    void lawsInEveryPlan() {
        assertThatAggregate(WeightedAvg.class).onCluster().obeysLaws();
    }

    @TestFactory
    Stream<DynamicTest> everyFunction() {
        return allFunctionsIn("dev.udfkit.examples.strings")
                .with(Split.class, assertThatTable(Split.class).withValues(0, "a|b", "|", null, ""))
                .obeyLaws();
    }

    @Test
    @ExtendWith(SqlExtension.class)
    void lateBidIsDropped(Sql sql) {
        sql.function("wavg", WeightedAvg.class);
        sql.table(
                "bids",
                "price BIGINT, weight INT, ts TIMESTAMP(3), WATERMARK FOR ts AS SOURCE_WATERMARK()",
                insert(20, 2, "2024-01-31 12:00:50"),
                insert(10, 1, "2024-01-31 12:00:10"),
                watermark("2024-01-31 12:01:00"),
                insert(99, 1, "2024-01-31 12:00:55"));

        sql.assertThatQuery(
                        "SELECT window_start, wavg(price, weight)"
                                + " FROM TABLE(TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' MINUTE))"
                                + " GROUP BY window_start, window_end")
                .hasRows(row("2024-01-31 12:00:00", 16));
    }

    @Test
    @ExtendWith(SqlExtension.class)
    void countStartsAgainAfterItsTtl(Sql sql) {
        sql.table(
                "visits",
                "name STRING",
                insert("ada"),
                crash(),
                insert("ada"),
                elapse(Duration.ofHours(2)),
                insert("ada"));

        sql.assertThatQuery("SET 'table.exec.state.ttl' = '1 h'; SELECT COUNT(*) FROM visits")
                .hasChangelog(insert(1), update(1).to(2), insert(1));
    }

    @Test
    void restoresReleasedState() {
        assertThatAggregate(WeightedAvg.class)
                .canRestore(Path.of("src/test/resources/WeightedAvg.state"));
    }
}
