package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static dev.udfkit.testkit.UdfAssertions.watermark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SqlExtension.class)
class SqlTest {
    private static final String BIDS =
            "price BIGINT, weight INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ";
    private static final String PER_MINUTE =
            """
            SELECT window_start, wavg(price, weight)
            FROM TABLE(TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end""";

    @Test
    void changelogAndFinalTable(Sql sql) {
        sql.function("wavg", WeightedAvg.class)
                .table(
                        "bids",
                        "price BIGINT, weight INT",
                        insert(10, 1),
                        insert(20, 2),
                        delete(10, 1))
                .assertThatQuery("SELECT wavg(price, weight) FROM bids")
                .hasChangelog(insert(10), update(10).to(16), update(16).to(20))
                .hasRows(row(20));
    }

    @Test
    void scriptedWatermarkMakesRowsLate(Sql sql) {
        sql.function("wavg", WeightedAvg.class)
                .table(
                        "bids",
                        "price BIGINT, weight INT, ts TIMESTAMP(3), WATERMARK FOR ts AS SOURCE_WATERMARK()",
                        insert(30, 1, "2024-01-31 12:01:10"),
                        insert(10, 1, "2024-01-31 12:00:50"),
                        watermark("2024-01-31 12:01:00"),
                        insert(99, 1, "2024-01-31 12:00:55"))
                .assertThatQuery(PER_MINUTE)
                .hasRows(row("2024-01-31 12:00:00", 10), row("2024-01-31 12:01:00", 30));
    }

    @Test
    void computedWatermarkAdvancesWithEachRow(Sql sql) {
        sql.function("wavg", WeightedAvg::new)
                .table(
                        "bids",
                        BIDS + "ts",
                        insert(10, 1, "2024-01-31 12:00:59.990"),
                        insert(30, 1, "2024-01-31 12:01:00"),
                        insert(99, 1, "2024-01-31 12:00:55"))
                .assertThatQuery(PER_MINUTE)
                .hasRows(row("2024-01-31 12:00:00", 10), row("2024-01-31 12:01:00", 30));
    }

    @Test
    void differencesAreShown(Sql sql) {
        QueryAssert counts =
                sql.table("my `words`", "word STRING", insert("a"), insert("a"))
                        .assertThatQuery(
                                "SELECT word, COUNT(*) AS n FROM `my ``words``` GROUP BY word");

        assertMatchesFile(
                "changelog",
                failureOf(() -> counts.hasChangelog(insert("a", 1), insert("a", 2))).getMessage());
        assertThat(failureOf(() -> counts.hasChangelog(insert("a", 1))))
                .hasMessageContaining("from change 2 on");
        assertThat(failureOf(() -> counts.hasRows(row("a", 1))))
                .hasMessageEndingWith("missing     \"a\"   1\n  unexpected  \"a\"   2");
        assertThat(failureOf(() -> counts.hasRows(row("a"))))
                .hasMessageContaining("has 1 values where 2 are needed");
        counts.rows().extracting(row -> row.getField("n")).containsExactly(2L);
        counts.changelog()
                .extracting(Row::getKind)
                .containsExactly(RowKind.INSERT, RowKind.UPDATE_BEFORE, RowKind.UPDATE_AFTER);
    }

    @Test
    void productionFileRunsOnTheTestsTables(Sql sql, @TempDir Path directory) throws IOException {
        Path file =
                Files.writeString(
                        directory.resolve("job.sql"),
                        ("\uFEFF"
                                        + """
                -- It's the nightly job; see the wiki.
                SET 'execution.runtime-mode' = 'batch';
                CREATE FUNCTION scaled AS 'dev.udfkit.testkit.fixtures.Calls$Scaled';
                CREATE TABLE numbers (n INT) WITH ('connector' = 'kafka', 'scan.bounded.mode' = 'latest-offset');
                CREATE TEMPORARY TABLE labels (label STRING) WITH ('connector' = 'filesystem');
                CREATE TABLE totals (total BIGINT, label STRING) WITH ('connector' = 'jdbc');
                CREATE VIEW big AS SELECT scaled(n) AS n FROM numbers;
                INSERT INTO totals (label, total)
                SELECT label || ';', SUM(n) FROM big, labels GROUP BY label; /* done; */
                """)
                                .replace("\n", "\r\n"));

        sql.withJobParameter("factor", "10")
                .table("numbers", "n INT", insert(1), insert(2))
                .table("labels", "label STRING", insert("牛奶"))
                .assertThatFile(file)
                .hasChangelog(insert(30, "牛奶;"))
                .hasMetric("scaled.calls", 2);
    }

    @Test
    void processTableFunction(Sql sql) {
        assumeTrue(!FlinkVersion.isOne(), "Flink 1.20 has no process table functions");
        sql.assertThatQuery(
                        "CREATE FUNCTION running_count AS 'dev.udfkit.testkit.fixtures.RunningCount';"
                                + "CREATE VIEW visits (name) AS VALUES ('a'), ('b'), ('a');"
                                + "SELECT * FROM running_count(input => TABLE visits PARTITION BY name)")
                .hasRows(row("a", 1), row("a", 2), row("b", 1));
    }

    @Test
    void timeoutIsNoFailureOfTheSql(Sql sql) {
        QueryAssert query = sql.withTimeout(Duration.ofMillis(1)).assertThatQuery("VALUES (1)");

        assertThat(failureOf(query::fails)).hasMessageContaining("did not finish within");
    }

    @Test
    void retractionOfARowThatIsNotThereIsShown(Sql sql) {
        QueryAssert query =
                sql.table("t", "n INT", insert(1), delete(2)).assertThatQuery("TABLE t");

        assertThat(failureOf(() -> query.hasRows(row(1)))).hasMessageContaining("taken back  2");
    }

    @Test
    void mistakesAreNamed(Sql sql) {
        sql.function("first_letter", Calls.Initial.class).table("names", "name STRING", insert(""));
        assertThat(
                        failureOf(
                                () ->
                                        sql.assertThatQuery("SELECT first_letter(name) FROM names")
                                                .hasRows()))
                .hasMessage(
                        "Initial throws in eval: java.lang.IllegalStateException: no first letter\n\nIt is called by the SQL in the query, line 1.");
        assertThat(
                        failureOf(
                                () ->
                                        sql.assertThatQuery(
                                                        "\nCREATE VIEW v AS SELECT nme FROM names;\nSELECT 1")
                                                .hasRows()))
                .hasMessageStartingWith("The SQL in the query, line 2 cannot be planned")
                .hasMessageContaining("'nme' not found");
        assertThat(failureOf(() -> sql.assertThatFile(Path.of("missing.sql")).hasRows()))
                .hasMessageContaining("missing.sql");

        sql.table("names", "name STRING", insert(1));
        assertThat(failureOf(() -> sql.assertThatQuery("SELECT 1").hasRows()))
                .hasMessage(
                        "A row does not fit the table names: 1 (Integer) does not fit STRING.\n\nSee docs/queries.md#tables in udfkit.");
        sql.table("names", "name STRING", watermark("2024-01-31 12:00:00"));
        assertThat(failureOf(() -> sql.assertThatQuery("SELECT 1").hasRows()))
                .hasMessageStartingWith("The table names would ignore its watermarks.");
    }
}
