package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Samples.Sample;
import dev.udfkit.testkit.samples.MaxTemperature;
import dev.udfkit.testkit.samples.OrderRevenue;
import dev.udfkit.testkit.samples.TotalLength;
import dev.udfkit.testkit.samples.XorChecksum;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
@ExtendWith(SqlExtension.class)
class SamplesOnClusterTest {
    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.Samples#correct")
    void correctSamplePassesInEveryPlanThatItCanServe(Sample sample) {
        assertThat(sample.assertion().get().onCluster().obeysLaws().passedPlans())
                .contains(Plan.GROUP_BY, Plan.ROCKSDB, Plan.CRASH, Plan.SAVEPOINT);
    }

    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.Samples#broken")
    void planConfirmsWhatTheLawsHaveFound(Sample sample) {
        Plan plan = sample.plan() == null ? Plan.GROUP_BY : sample.plan();
        String report = failureOf(sample.assertion().get().onCluster(plan)::obeysLaws).getMessage();

        assertThat(report).startsWith("[" + sample.law() + "] " + sample.name() + " ");
        assertThat(report.contains("[" + plan + "] " + sample.name() + " "))
                .isEqualTo(sample.plan() != null);
    }

    /** Generated jobs leave out the rows that crash a function, and hold it only to itself. */
    @Test
    void jobConfirmsTheFaultsThatNoGeneratedJobShows(Sql sql) {
        sql.function("total_length", TotalLength.class)
                .function("max_temperature", MaxTemperature.class)
                .function("revenue", OrderRevenue.class)
                .function("checksum", XorChecksum.class)
                .table(
                        "t",
                        "s STRING, d DOUBLE, n INT, b BYTES",
                        insert(null, -1.0, 65_536, new byte[] {1}),
                        insert("a", -2.0, 0, new byte[] {2}));

        sql.assertThatQuery("SELECT total_length(s) FROM t")
                .fails()
                .hasRootCauseInstanceOf(NullPointerException.class);
        sql.assertThatQuery("SELECT max_temperature(d), revenue(n, n) FROM t")
                .hasRows(row(Double.MIN_VALUE, 0L));
        // The second call gets the array that the first has changed.
        sql.assertThatQuery("SELECT checksum(b), checksum(b) FILTER (WHERE n > 0) FROM t")
                .hasRows(row(new byte[] {3}, new byte[] {3}));
    }
}
