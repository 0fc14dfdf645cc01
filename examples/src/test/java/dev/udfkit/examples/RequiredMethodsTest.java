package dev.udfkit.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.examples.maxprice.MaxPrice;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the guide's table to Flink's planner, with a function that neither retracts nor merges. */
class RequiredMethodsTest {
    private static final String WINDOW =
            "SELECT f(v) FROM TABLE(%s(TABLE t, DESCRIPTOR(ts), %s)) GROUP BY window_start, window_end";
    private static final String MINUTE = "INTERVAL '1' MINUTE";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT f(v) FROM t GROUP BY k",
                "SELECT f(v) OVER (ORDER BY ts ROWS UNBOUNDED PRECEDING) FROM t"
            })
    void requiresNeither(String query) {
        assertThat(streaming().explainSql(query)).contains("f(v)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT f(total) FROM (SELECT SUM(v) AS total FROM t GROUP BY k)",
                "SELECT f(v) OVER (ORDER BY ts ROWS 1 PRECEDING) FROM t",
                "SELECT f(v) OVER (ORDER BY ts RANGE INTERVAL '1' MINUTE PRECEDING) FROM t"
            })
    void requiresRetract(String query) {
        assertThatThrownBy(() -> streaming().explainSql(query))
                .hasStackTraceContaining("implementation method 'retract'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOP", "CUMULATE", "SESSION"})
    void requiresMerge(String window) {
        String sizes = window.equals("SESSION") ? MINUTE : MINUTE + ", INTERVAL '2' MINUTE";

        assertThatThrownBy(() -> streaming().explainSql(WINDOW.formatted(window, sizes)))
                .hasStackTraceContaining("implementation method 'merge'");
    }

    @Test
    void fallsBackToOnePhaseWithoutMerge() {
        TableEnvironment tables = streaming();
        tables.getConfig()
                .set("table.exec.mini-batch.enabled", "true")
                .set("table.exec.mini-batch.size", "2")
                .set("table.exec.mini-batch.allow-latency", "1 s")
                .set("table.optimizer.agg-phase-strategy", "TWO_PHASE");

        for (String query :
                new String[] {
                    "SELECT f(v) FROM t GROUP BY k", WINDOW.formatted("TUMBLE", MINUTE)
                }) {
            assertThat(tables.explainSql(query)).contains("f(v)").doesNotContain("Local");
            assertThat(tables.explainSql(query.replace("f(v)", "MAX(v)"))).contains("Local");
        }
    }

    private static TableEnvironment streaming() {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.createTemporaryFunction("f", MaxPrice.class);
        tables.executeSql(
                "CREATE TABLE t (k INT, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)"
                        + " WITH ('connector' = 'datagen')");
        return tables;
    }
}
