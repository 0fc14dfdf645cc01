package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.elapse;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.watermark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.ProcessFunctions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SqlExtension.class)
class StateLeftTest {
    private static final String CLICKS = "name STRING, ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts";
    private static final Change CLICK = insert("ada", "2024-01-31T12:00:00Z");
    private static final String VISITS =
            "SELECT * FROM visits(input => TABLE clicks PARTITION BY name, on_time => DESCRIPTOR(ts))";

    @Test
    void stateThatIsNeverClearedIsShown(Sql sql) {
        needsProcessTableFunctions();
        sql.function("visits", ProcessFunctions.VisitNeverCleared.class)
                .table("clicks", CLICKS, CLICK);

        assertThat(failureOf(sql.assertThatQuery(VISITS)::leavesNoState))
                .hasMessageContaining("however much event time passes")
                .hasMessageFindingMatch("\\(\"ada\"\\) +the state visit");
    }

    @Test
    void lastWatermarkIsTheMoment(Sql sql) {
        needsProcessTableFunctions();
        sql.function("visits", ProcessFunctions.VisitCleared.class);

        sql.table("clicks", CLICKS, CLICK).assertThatQuery(VISITS).leavesNoState();
        sql.table("clicks", CLICKS, CLICK, watermark("2024-01-31T12:01:00Z"))
                .assertThatQuery(VISITS)
                .leavesNoState();
        sql.table("clicks", CLICKS, CLICK, watermark("2024-01-31T12:00:59Z"));
        assertThat(failureOf(sql.assertThatQuery(VISITS)::leavesNoState))
                .hasMessageContaining("a timer at 2024-01-31T12:01:00Z");
    }

    @Test
    void timerThatAlwaysSetsAnotherIsLeft(Sql sql) {
        needsProcessTableFunctions();
        sql.function("visits", ProcessFunctions.VisitThatTicksForEver.class)
                .table("clicks", CLICKS, CLICK);

        assertThat(failureOf(sql.assertThatQuery(VISITS)::leavesNoState))
                .hasMessageContaining("and 1 timer however much event time passes");
    }

    @Test
    void oneFunctionCanBeSingledOut(Sql sql) {
        needsProcessTableFunctions();
        QueryAssert counts =
                sql.function("visits", ProcessFunctions.VisitCleared.class)
                        .table("clicks", CLICKS, CLICK)
                        .assertThatQuery("SELECT COUNT(*) FROM (" + VISITS + ")")
                        .leavesNoState("visits");

        assertThat(failureOf(counts::leavesNoState)).hasMessageContaining("GroupAggregate");
        assertThat(failureOf(() -> counts.leavesNoState("visit")))
                .hasMessageContaining("No operator");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void expiredStateIsGone(String backend, Sql sql) {
        sql.set("state.backend.type", backend).set("table.exec.state.ttl", "1 h");
        String query = "SELECT name, COUNT(DISTINCT ts) FROM clicks GROUP BY name";

        sql.table("clicks", CLICKS, CLICK, elapse(Duration.ofHours(1)))
                .assertThatQuery(query)
                .leavesNoState();
        sql.table("clicks", CLICKS, CLICK, elapse(Duration.ofMinutes(59)));
        assertThat(failureOf(sql.assertThatQuery(query)::leavesNoState))
                .hasMessageContaining("leaves 2 states and 0 timers");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void openWindowIsLeft(String backend, Sql sql) {
        sql.set("state.backend.type", backend);
        String query =
                "SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end";

        sql.table("clicks", CLICKS, CLICK).assertThatQuery(query).leavesNoState();
        sql.table("clicks", CLICKS, CLICK, watermark("2024-01-31T12:00:30Z"));
        assertThat(failureOf(sql.assertThatQuery(query)::leavesNoState))
                .hasMessageContaining("leaves 1 state and 1 timer");
    }

    private static void needsProcessTableFunctions() {
        assumeTrue(!FlinkVersion.isOne(), "Flink 1.20 has no process table functions");
    }
}
