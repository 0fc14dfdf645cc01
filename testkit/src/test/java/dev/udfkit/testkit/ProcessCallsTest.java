package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatProcess;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.apache.flink.table.annotation.ArgumentTrait.REQUIRE_ON_TIME;
import static org.apache.flink.table.annotation.ArgumentTrait.ROW_SEMANTIC_TABLE;
import static org.apache.flink.table.annotation.ArgumentTrait.SET_SEMANTIC_TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.functions.ChangelogFunction;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * Ways to call a process table function that the planner, the operator or the search treat apart.
 */
@Tag("slow")
@DisabledIfSystemProperty(
        named = "flink.version",
        matches = "1\\..*",
        disabledReason = "Flink 1.20 has no process table functions")
public class ProcessCallsTest {
    @Test
    void functionThatOnlyUpsertsRunsInMemoryAndInAJob() {
        assertThat(
                        assertThatProcess(Upserts.class)
                                .onCluster(Plan.PROCESS)
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.VALID_CHANGELOG);
    }

    @Test
    void scalarArgumentsMayBeMapsAndLists() {
        assertThatProcess(Rates.class)
                .withConstant("rates", Map.of("EUR", 2.0))
                .withConstant("skipped", List.of("USD"))
                .withColumns("currency STRING")
                .given(insert("EUR"), insert("USD"))
                .emits(row(2.0));
    }

    @Test
    void eachValueOfAScalarMeetsEachOfAnother() {
        assertThat(failureOf(() -> assertThatProcess(TwoFlags.class).obeysLaws()))
                .hasMessageContaining("TwoFlags(overall => true, quiet => false)");
    }

    @Test
    void optionalArgumentIsLeftOutUnlessTheTestSaysOtherwise() {
        assertThat(failureOf(() -> assertThatProcess(Steps.class).obeysLaws()))
                .hasMessageContaining("Steps(step => NULL) throws");
        assertThatProcess(Steps.class).withoutNulls("step").obeysLaws();
    }

    @Test
    void longTimelineFillsABatchInAField() {
        assertThat(failureOf(() -> assertThatProcess(Batches.class).obeysLaws()))
                .hasMessageContaining("[IndependentKeys] Batches");
    }

    @Test
    void timeWithNineDigitsCrashesAsItDoesInAJob() {
        assertThat(failureOf(() -> assertThatProcess(FineTime.class).obeysLaws()))
                .hasMessageContaining("Give ts a @DataTypeHint with the precision 3");
    }

    /** A count. */
    public static class Count {
        public long rows;
    }

    /** Gives no UPDATE_BEFORE, whatever the query asks for. */
    public static class Upserts extends ProcessTableFunction<Row> implements ChangelogFunction {
        @Override
        public ChangelogMode getChangelogMode(ChangelogContext context) {
            return ChangelogMode.upsert(false);
        }

        @DataTypeHint("ROW<n BIGINT>")
        public void eval(@StateHint Count count, @ArgumentHint(SET_SEMANTIC_TABLE) Row input) {
            collect(Row.ofKind(RowKind.UPDATE_AFTER, ++count.rows));
        }
    }

    /** Looks a column up in its constants. */
    public static class Rates extends ProcessTableFunction<Double> {
        public void eval(
                @ArgumentHint(ROW_SEMANTIC_TABLE) Row input,
                Map<String, Double> rates,
                List<String> skipped) {
            String currency = input.getFieldAs("currency");
            if (!skipped.contains(currency)) {
                collect(rates.get(currency));
            }
        }
    }

    /** Mixes its keys in one of four calls. */
    public static class TwoFlags extends ProcessTableFunction<Long> {
        private long all;

        public void eval(
                @StateHint Count count,
                @ArgumentHint(SET_SEMANTIC_TABLE) Row input,
                Boolean overall,
                Boolean quiet) {
            collect(overall && !quiet ? ++all : ++count.rows);
        }
    }

    /** Unboxes an argument that may be left out. */
    public static class Steps extends ProcessTableFunction<Long> {
        public void eval(
                @StateHint Count count,
                @ArgumentHint(SET_SEMANTIC_TABLE) Row input,
                @ArgumentHint(isOptional = true) Integer step) {
            count.rows += step;
            collect(count.rows);
        }
    }

    /** Emits only after more rows than a usual timeline has. */
    public static class Batches extends ProcessTableFunction<Integer> {
        private int pending;

        public void eval(@ArgumentHint(SET_SEMANTIC_TABLE) Row input) {
            if (++pending == 40) {
                collect(pending);
                pending = 0;
            }
        }
    }

    /** Its Instant is a TIMESTAMP_LTZ(9). */
    public static class Click {
        public String user;
        public Instant ts;
    }

    /** Flink 2.3 plans it, and misreads its rows. */
    public static class FineTime extends ProcessTableFunction<String> {
        public void eval(@ArgumentHint({SET_SEMANTIC_TABLE, REQUIRE_ON_TIME}) Click click) {
            collect(click.user);
        }
    }
}
