package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement means what it means in a session of Flink's, whatever comes before and after it. */
@ExtendWith(SqlExtension.class)
class SqlSessionTest {
    private static final String BATCH = "SET 'execution.runtime-mode' = 'batch';";
    private static final String TABLES =
            """
            CREATE TABLE t (n INT) WITH ('connector' = 'datagen');
            CREATE TABLE o (n INT) WITH ('connector' = 'blackhole');
            """;
    private static final String FUNCTION = "FUNCTION shift AS '" + Shift.class.getName() + "';";
    private static final String COMPILE =
            "COMPILE PLAN 'p' FOR INSERT INTO o SELECT shift(n) FROM t;";

    /** Its field keeps Flink from writing it into a plan by its class. */
    public static class Shift extends ScalarFunction {
        private int by = 1;

        public Integer eval(Integer n) {
            return n + by;
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE VIEW v AS SELECT * FROM t",
                "CREATE TEMPORARY VIEW v AS SELECT * FROM t",
                "CREATE VIEW v AS SELECT 1 AS n; ALTER VIEW v AS SELECT * FROM t",
                "CREATE TABLE v WITH ('connector' = 'x') AS SELECT * FROM t"
            })
    void laterSettingTakesNoColumnAway(String definition, Sql sql) {
        assumeFalse(
                FlinkVersion.isOne() && definition.contains("VIEW"),
                "Flink 1.20 itself expands a view's star again, and then fails to plan it");
        sql.table("t", insert("tea", 7))
                .assertThatQuery(
                        "CREATE TABLE t (line STRING, `offset` BIGINT METADATA VIRTUAL) WITH ('connector' = 'kafka', 'format' = 'raw');"
                                + definition
                                + "; SET 'table.column-expansion-strategy' = 'EXCLUDE_DEFAULT_VIRTUAL_METADATA_COLUMNS';"
                                + "SELECT * FROM v; SELECT * FROM t")
                .hasRows(row("tea"))
                .select(1)
                .hasRows(row("tea", 7));
    }

    @Test
    void batchModeRefusesAViewOfChangesOnlyWhereItIsRead(Sql sql) {
        String script =
                """
                CREATE TABLE t (id INT) WITH ('connector' = 'filesystem', 'format' = 'debezium-json');
                CREATE VIEW v AS SELECT id FROM t;
                """
                        + BATCH;
        sql.table("t", insert(1));

        sql.assertThatQuery(script + "SELECT 1").hasRows(row(1));
        sql.assertThatQuery(script + "TABLE v").fails().hasMessageContaining("INSERT-only");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void planCannotHoldACatalogsFunctionWithFields(boolean testGivesIt, Sql sql) {
        sql.table("t", insert(1));
        if (testGivesIt) {
            sql.function("shift", Shift.class);
        }
        String run = COMPILE + "EXECUTE PLAN 'p'";

        sql.assertThatQuery(TABLES + "CREATE " + FUNCTION + run)
                .fails()
                .hasMessageContaining("line 3")
                .hasMessageContaining("is not serializable");
        sql.assertThatQuery(
                        TABLES + "CREATE " + FUNCTION + COMPILE.replace("PLAN", "AND EXECUTE PLAN"))
                .fails()
                .hasMessageContaining("is not serializable");
        sql.assertThatQuery(TABLES + "CREATE TEMPORARY " + FUNCTION + run).hasRows(row(2));
        sql.assertThatQuery(
                        "SET 'table.plan.compile.catalog-objects' = 'SCHEMA';"
                                + TABLES
                                + "CREATE "
                                + FUNCTION
                                + run)
                .hasRows(row(2));
    }

    @Test
    void planFileIsWrittenOnce(Sql sql) {
        sql.function("shift", Shift.class).table("t", insert(1));
        String other = "COMPILE PLAN 'p' %s FOR INSERT INTO o SELECT -n FROM t; EXECUTE PLAN 'p'";

        sql.assertThatQuery(TABLES + COMPILE + other.formatted(""))
                .fails()
                .hasMessageContaining("Cannot overwrite");
        sql.assertThatQuery(TABLES + COMPILE + other.formatted("IF NOT EXISTS")).hasRows(row(2));
        sql.set("table.plan.force-recompile", "true")
                .assertThatQuery(TABLES + COMPILE + other.formatted(""))
                .hasRows(row(-1));
    }

    @Test
    void planKeepsTheSettingsThatItWasCompiledWith(Sql sql) {
        sql.table("t", insert(1), UdfAssertions.elapse(java.time.Duration.ofHours(2)), insert(1))
                .assertThatQuery(
                        TABLES
                                + """
                                COMPILE PLAN 'p' FOR INSERT INTO o SELECT SUM(n) FROM t;
                                SET 'table.exec.state.ttl' = '1 h';
                                EXECUTE PLAN 'p'""")
                .hasRows(row(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER VIEW v AS SELECT -n AS n FROM t",
                "DROP VIEW v",
                "CREATE DATABASE d; USE d"
            })
    void planKeepsWhatItsInsertMeant(String change, Sql sql) {
        sql.table("t", insert(1))
                .assertThatQuery(
                        TABLES
                                + "CREATE VIEW v AS SELECT n FROM t; COMPILE PLAN 'p' FOR INSERT INTO o TABLE v;"
                                + change
                                + "; EXECUTE PLAN 'p'")
                .hasRows(row(1));
    }

    @Test
    void planRunsInBatchModeWhereFlinkCompilesIt(Sql sql) {
        QueryAssert script =
                sql.assertThatQuery(
                        BATCH
                                + TABLES
                                + "COMPILE AND EXECUTE PLAN 'p' FOR INSERT INTO o VALUES (1)");

        if (FlinkVersion.isOne()) {
            script.fails().hasMessageContaining("batch");
        } else {
            script.hasRows(row(1));
        }
    }

    @Test
    void upsertReplacesAScriptedRowAndAScanSeesOnlyTheResult(Sql sql) {
        String script =
                """
                CREATE TABLE totals (word STRING PRIMARY KEY NOT ENFORCED, n BIGINT) WITH ('connector' = '%s');
                INSERT INTO totals SELECT word, COUNT(*) FROM words GROUP BY word;
                %s SELECT n FROM totals""";
        sql.table("words", "word STRING", insert("a"), insert("a")).table("totals", insert("a", 9));

        sql.assertThatQuery(script.formatted("jdbc", "")).hasChangelog(insert(2));
        sql.assertThatQuery(script.formatted("paimon", BATCH)).hasChangelog(insert(2));
        sql.assertThatQuery(script.formatted("paimon", ""))
                .hasChangelog(insert(9), update(9).to(1), update(1).to(2));
    }

    @Test
    void unknownConnectorIsReportedWithWhatWasAssumed(Sql sql) {
        String script =
                """
                CREATE TABLE t (n INT) WITH ('connector' = 'kafka', 'format' = 'thrift');
                CREATE TABLE known (n INT) WITH ('connector' = 'jdbc');
                CREATE TABLE o (n INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'redis');
                INSERT INTO o SELECT n FROM t UNION ALL SELECT n FROM known UNION ALL SELECT n FROM own""";
        sql.table("t", insert(1)).table("known").table("own", "n INT");

        assertThat(
                        Printed.by(
                                        () ->
                                                sql.assertThatQuery(script)
                                                        .hasRows(row(1))
                                                        .hasRows(row(1)))
                                .lines())
                .containsExactly(
                        "udfkit does not know the format 'thrift' of the table t, and assumed that it gives updates only if the test's rows have any.",
                        "udfkit does not know the connector 'redis' of the table o, and assumed that it takes inserts, updates and deletes, by its key, and needs no ON CONFLICT for inserts.",
                        "See docs/queries.md#connectors in udfkit.");
    }

    @Test
    void updatesFromAConnectorThatHasNoneAreReported(Sql sql) {
        String script =
                """
                CREATE TABLE t (n INT) WITH ('connector' = 'kafka', 'format' = 'json');
                CREATE TABLE cdc (n INT) WITH ('connector' = 'kafka', 'format' = 'debezium-json');
                SELECT n FROM t UNION ALL SELECT n FROM cdc""";
        sql.table("t", insert(1), update(1).to(2)).table("cdc", insert(3), delete(3));

        assertThat(Printed.by(() -> sql.assertThatQuery(script).hasRows(row(2))))
                .contains("The script of the table t has updates or deletes")
                .doesNotContain("cdc");
    }

    @Test
    void updatesOfADatabaseTableAreReportedOnlyForAScan(Sql sql) {
        String tables =
                """
                CREATE TABLE t (k INT, pt AS PROCTIME()) WITH ('connector' = 'datagen');
                CREATE TABLE dim (k INT, n INT) WITH ('connector' = 'jdbc');
                """;
        String lookup = "SELECT n FROM t JOIN dim FOR SYSTEM_TIME AS OF t.pt ON t.k = dim.k";
        sql.table("t", insert(1)).table("dim", insert(1, 1), update(1, 1).to(1, 2));

        assertThat(Printed.by(() -> sql.assertThatQuery(tables + lookup).hasRows(row(2))))
                .isEmpty();
        assertThat(
                        Printed.by(
                                () ->
                                        sql.assertThatQuery(tables + "SELECT n FROM dim")
                                                .hasRows(row(2))))
                .contains("The script of the table dim has updates or deletes");
    }

    @Test
    void onConflictLeavesTheOtherSinksOfItsSetAlone(Sql sql) {
        assumeTrue(
                System.getProperty("flink.version").compareTo("2.3") > 0,
                "ON CONFLICT came with 2.3");

        sql.table("t", "k INT, n INT", insert(1, 1), insert(1, 2))
                .assertThatQuery(
                        """
                        CREATE TABLE a (k INT PRIMARY KEY NOT ENFORCED, n INT) WITH ('connector' = 'x');
                        CREATE TABLE b LIKE a;
                        EXECUTE STATEMENT SET BEGIN
                        INSERT INTO a SELECT * FROM t ON CONFLICT DO DEDUPLICATE;
                        INSERT INTO b SELECT * FROM t;
                        END""")
                .sink("b")
                .hasRows(row(1, 2));
    }
}
