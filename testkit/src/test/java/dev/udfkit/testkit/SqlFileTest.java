package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static dev.udfkit.testkit.UdfAssertions.watermark;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.QueryFunctions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What teams' files hold. */
@ExtendWith(SqlExtension.class)
class SqlFileTest {
    private static final String NUMBERS =
            "CREATE TABLE numbers (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '1', 'fields.n.min' = '777', 'fields.n.max' = '777');\n";
    private static final String SINK = "CREATE TABLE o (n INT) WITH ('connector' = 'blackhole');\n";
    private static final Path ORDERS = Path.of("src/test/resources/sql/orders.sql");

    @Test
    void jobFile(Sql sql) {
        sql.function("mask_email", QueryFunctions.MaskEmail.class)
                .table("orders", insert(1, 7, "tea", 2), insert(2, 7, "tea", 3))
                .table("customers", insert(7, "ada@example.com"));

        QueryAssert job = sql.assertThatFile(ORDERS);

        job.sink("lines_out")
                .hasRows(row(1, "***@example.com", "tea"), row(2, "***@example.com", "tea"));
        job.sink("totals_out").hasRows(row("tea", 5));
        job.obeysLaws();

        assertMatchesFile(
                "query-rows",
                failureOf(
                                () ->
                                        job.sink("shop.lines_out")
                                                .hasRows(
                                                        row(1, "***@example.com", "tea"),
                                                        row(2, "ada@example.com", "tea")))
                        .getMessage()
                        .replace(ORDERS.toString(), "orders.sql"));
        assertThat(failureOf(job::hasRows))
                .hasMessageContaining("sink(\"lines_out\") or sink(\"totals_out\").");
        assertThat(failureOf(() -> job.sink("orders").hasRows()))
                .hasMessageContaining("writes to orders. Choose sink(");
    }

    @Test
    void tableThatIsNotScriptedIsNamed(Sql sql) {
        sql.function("mask_email", QueryFunctions.MaskEmail.class);

        assertMatchesFile(
                "query-unscripted",
                failureOf(() -> sql.assertThatFile(ORDERS).sink("lines_out").hasRows())
                        .getMessage()
                        .replace(ORDERS.toString(), "orders.sql"));
        assertThat(failureOf(() -> sql.assertThatFile(ORDERS).fails()))
                .hasMessageContaining("has not scripted");
    }

    @Test
    void classThatIsOnlyInTheClustersJarIsNamed(Sql sql) {
        sql.assertThatFile(ORDERS)
                .fails()
                .hasMessageContaining("line 6")
                .hasMessageContaining("com.example.MaskEmail")
                .hasMessageContaining("test's class path");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                NUMBERS + SINK + "INSERT INTO o (\n n -- the number\n) SELECT n FROM numbers",
                NUMBERS
                        + SINK
                        + "INSERT INTO o /*+ OPTIONS('sink.parallelism'='1') */ SELECT n FROM numbers /*+ OPTIONS('connector'='other') */",
                NUMBERS + SINK + "BEGIN STATEMENT SET; INSERT INTO o SELECT n FROM numbers; END;",
                NUMBERS
                        + SINK
                        + "EXECUTE INSERT INTO o SELECT n FROM numbers; DROP TABLE o; SHOW TABLES",
                NUMBERS
                        + SINK
                        + "COMPILE PLAN '/p.json' FOR INSERT INTO o SELECT n FROM numbers; EXECUTE PLAN '/p.json'",
                NUMBERS + "CREATE TABLE o WITH ('connector' = 'jdbc') AS SELECT n FROM numbers",
                NUMBERS
                        + "CREATE TABLE o WITH ('connector' = 'jdbc') AS SELECT n FROM numbers; SELECT * FROM o",
                NUMBERS
                        + SINK
                        + "INSERT INTO o VALUES (5); CREATE OR REPLACE TABLE o WITH ('connector' = 'x') AS SELECT n FROM numbers",
                NUMBERS
                        + "CREATE TABLE o WITH ('connector' = 'print') LIKE numbers (EXCLUDING OPTIONS); INSERT INTO o TABLE numbers",
                "DROP TABLE IF EXISTS numbers;" + NUMBERS + "SELECT n FROM numbers",
                "DROP TEMPORARY TABLE IF EXISTS numbers; CREATE TEMPORARY TABLE numbers -- c\n (n INT) WITH ('connector' = 'x'); SELECT n FROM numbers",
                "CREATE DATABASE shop; USE shop;" + NUMBERS + "SELECT n FROM numbers",
                "CREATE DATABASE shop; USE shop; SELECT n FROM numbers",
                "ALTER TABLE numbers SET ('a' = 'b'); SELECT n FROM numbers",
                "CREATE DATABASE shop; CREATE TABLE shop.numbers (n INT) WITH ('connector' = 'x'); SELECT n FROM `default_catalog`.shop.`numbers`",
                "CREATE CATALOG lake WITH ('type' = 'paimon'); USE CATALOG lake; USE dwh; CREATE TABLE numbers (n INT); SELECT n FROM numbers",
                "CREATE CATALOG lake WITH ('type' = 'hive'); CREATE VIEW v AS SELECT x.n FROM lake.dwh.numbers x; SELECT v.n FROM v",
                "CREATE TABLE numbers (n INT) WITH ('connector.type' = 'kafka'); SELECT n FROM numbers",
                "SET table.local-time-zone = -- c\n UTC; SET 'parallelism.default' = '128'; RESET 'a';"
                        + NUMBERS
                        + "SELECT n FROM numbers; QUIT; nonsense",
                "CREATE TEMPORARY SYSTEM FUNCTION touch AS 'dev.udfkit.testkit.fixtures.QueryFunctions$Touch' USING JAR '/opt/f.jar'; SELECT touch(n) FROM numbers",
            })
    void readsTheTestsRow(String script, Sql sql) {
        sql.table("numbers", "n INT", insert(1)).assertThatQuery(script).hasRows(row(1));
    }

    @Test
    void jobThatNoAssertionNeedsDoesNotRun(Sql sql) {
        QueryFunctions.Touch.CALLS.set(0);

        sql.function("touch", QueryFunctions.Touch.class)
                .table("numbers", "n INT", insert(1))
                .assertThatQuery(
                        """
                        CREATE TABLE other (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '1');
                        CREATE TABLE copy WITH ('connector' = 'blackhole') AS SELECT touch(n) AS n FROM other;
                        SELECT n FROM numbers""")
                .hasRows(row(1));

        assertThat(QueryFunctions.Touch.CALLS).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    INSERT INTO two SELECT n FROM numbers                            | Different number of columns
                    INSERT INTO no_such_table (no_such_column) SELECT n FROM numbers | no_such_table
                    INSERT INTO o (m) SELECT n FROM numbers                          | Unknown target column 'm'
                    INSERT INTO o SELECT 'a' FROM numbers                            | Incompatible types
                    INSERT INTO log SELECT SUM(n) FROM numbers                       | doesn't support consuming update
                    INSERT INTO o SELECT n FORM numbers                              | line 4, column 29
                    USE shop                                                         | put it in the name of a table
                    SET 'parallelism.default' = 'many'                               | for key 'parallelism.default'
                    TRUNCATE TABLE two                                               | not supported in streaming mode
                    ANALYZE TABLE two COMPUTE STATISTICS                             | not supported in streaming mode
                    """)
    void whatFlinkRejectsFailsWithItsLine(String statement, String reason, Sql sql) {
        sql.table("numbers", insert(1))
                .assertThatQuery(
                        NUMBERS
                                + SINK
                                + "CREATE TABLE two (a DATE, b STRING) WITH ('connector' = 'x'); CREATE TABLE log (n INT) WITH ('connector' = 'kafka', 'format' = 'json');\n"
                                + statement
                                + ";\nSELECT n FROM numbers")
                .fails()
                .hasMessageStartingWith("The SQL in the query, line 4 cannot be planned")
                .hasMessageContaining(reason);
    }

    @Test
    void refusedInsertOfASetHasItsOwnLine(Sql sql) {
        sql.assertThatQuery(
                        NUMBERS
                                + SINK
                                + """
                                EXECUTE STATEMENT SET BEGIN
                                INSERT INTO o SELECT n FROM numbers;
                                INSERT INTO o SELECT n, n FROM numbers;
                                END""")
                .fails()
                .hasMessageStartingWith("The SQL in the query, line 5 cannot be planned");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    id BIGINT, name STRING, ts TIMESTAMP(3)                       | it has `id` INT
                    id INT, nme STRING, ts TIMESTAMP(3)                           | it has no column nme
                    id INT, ts TIMESTAMP(3)                                       | its rows hold id, name, ts
                    name STRING, id INT, ts TIMESTAMP(3)                          | in that order
                    id INT, name STRING, ts TIMESTAMP(3), twice AS id * 3         | not `twice`
                    id INT, name STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts  | it does not say WATERMARK
                    id INT, name STRING PRIMARY KEY NOT ENFORCED, ts TIMESTAMP(3) | its primary key is not [name]
                    """)
    void columnsMustAgreeWithTheFile(String columns, String difference, Sql sql) {
        String script =
                """
                CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, name STRING, ts TIMESTAMP(3), twice AS id * 2,
                  WATERMARK FOR ts AS ts - INTERVAL '1' SECOND) WITH ('connector' = 'x');
                SELECT twice FROM t""";

        assertThat(failureOf(() -> sql.table("t", columns).assertThatQuery(script).hasRows()))
                .hasMessageContaining("disagree")
                .hasMessageContaining(difference);
    }

    @Test
    void metadataMayBeGivenOrLeftOut(Sql sql) {
        sql.table("t", insert("a", 7, "k", 1), insert("b", 2))
                .assertThatQuery(
                        """
                        CREATE TABLE t (
                          word STRING, place BIGINT METADATA FROM 'offset' VIRTUAL, topic STRING METADATA, n INT,
                          twice AS n * 2
                        ) WITH ('connector' = 'kafka');
                        CREATE TABLE o (
                          header STRING METADATA, n INT, seen INT METADATA VIRTUAL, place BIGINT
                        ) WITH ('connector' = 'kafka');
                        INSERT INTO o SELECT topic, twice, place FROM t""")
                .hasRows(row("k", 2, 7), row(null, 4, (Long) null));
    }

    @Test
    void scriptedWatermarkAddsToTheFilesOwn(Sql sql) {
        String script =
                """
                CREATE TABLE t (ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND) WITH ('connector' = 'x');
                SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end""";
        Change[] steps = {
            insert("2024-01-31 12:00:10"),
            watermark("2024-01-31 12:01:00"),
            insert("2024-01-31 12:00:20"),
            insert("2024-01-31 12:02:05"),
            insert("2024-01-31 12:01:30")
        };

        sql.table("t", steps).assertThatQuery(script).hasRows(row(1), row(1));
        sql.table("t", "ts TIMESTAMP(3), WATERMARK FOR ts AS SOURCE_WATERMARK()", steps)
                .assertThatQuery(script)
                .hasRows(row(1), row(1));
    }

    @Test
    void temporalJoinSeesTheVersionOfItsTime(Sql sql) {
        sql.table(
                        "rates",
                        insert("EUR", 2, "2024-01-31 12:00:00"),
                        insert("EUR", 3, "2024-01-31 13:00:00"))
                .table(
                        "sales",
                        insert("EUR", 10, "2024-01-31 12:30:00"),
                        insert("EUR", 10, "2024-01-31 13:30:00"))
                .assertThatQuery(
                        """
                        CREATE TABLE rates (currency STRING PRIMARY KEY NOT ENFORCED, rate INT, ts TIMESTAMP(3),
                          WATERMARK FOR ts AS ts) WITH ('connector' = 'upsert-kafka');
                        CREATE TABLE sales (currency STRING, amount INT, ts TIMESTAMP(3),
                          WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka');
                        SELECT amount * rate FROM sales s JOIN rates FOR SYSTEM_TIME AS OF s.ts r ON s.currency = r.currency;
                        SELECT rate FROM rates""")
                .hasChangelog(insert(2), update(2).to(3))
                .select(1)
                .hasRows(row(20), row(30))
                .obeysLaws();
    }

    @Test
    void lookupFindsTheFinalRowsAndNeverNull(Sql sql) {
        sql.table(
                        "keys",
                        "k INT, seen AS PROCTIME()",
                        insert(1),
                        insert(2),
                        insert(3),
                        insert(null))
                .table(
                        "names",
                        "name STRING, k INT",
                        insert("a", 1),
                        insert("b", 1),
                        insert("c", 2),
                        update("c", 2).to("d", 2),
                        insert("e", null))
                .assertThatQuery(
                        "SELECT keys.k, name FROM keys LEFT JOIN names FOR SYSTEM_TIME AS OF seen ON keys.k = names.k")
                .hasRows(row(1, "a"), row(1, "b"), row(2, "d"), row(3, null), row(null, null));
    }

    @Test
    void changeFormatMakesThePlanRetractEvenIfTheScriptOnlyInserts(Sql sql) {
        sql.function("total", QueryFunctions.Total.class)
                .table("t", insert(1))
                .assertThatQuery(
                        "CREATE TABLE t (n INT) WITH ('connector' = 'kafka', 'format' = 'debezium-json'); SELECT total(n) FROM t")
                .fails()
                .hasMessageContaining("retract");
    }

    @Test
    void metadataOfAChangingTableRaisesNoAlarm(Sql sql) {
        sql.table("t", insert(1, "shop"), update(1, "shop").to(2, "shop"))
                .assertThatQuery(
                        "CREATE TABLE t (n INT, db STRING METADATA VIRTUAL) WITH ('connector' = 'mysql-cdc'); TABLE t")
                .hasRows(row(2, "shop"));
    }

    @Test
    void selectMayEndWithTwoEventTimes(Sql sql) {
        String columns = "ts TIMESTAMP(3), k INT, WATERMARK FOR ts AS ts";
        sql.table("a", columns, insert("2024-01-31 12:00:00", 1))
                .table("b", columns, insert("2024-01-31 12:00:30", 1))
                .assertThatQuery(
                        "SELECT a.ts, b.ts FROM a JOIN b ON a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' MINUTE")
                .hasRows(row("2024-01-31 12:00:00", "2024-01-31 12:00:30"));
    }

    @Test
    void sinkWithAKeyKeepsTheLastRowOfEach(Sql sql) {
        sql.table("words", "word STRING, n INT", insert("a", 1), insert("b", 2), insert("a", 3))
                .assertThatQuery(
                        """
                        CREATE TABLE o (word STRING PRIMARY KEY NOT ENFORCED, n INT) WITH ('connector' = 'hbase-2.2');
                        INSERT INTO o SELECT * FROM words""")
                .hasChangelog(insert("a", 1), insert("b", 2), update("a", 1).to("a", 3))
                .hasRows(row("a", 3), row("b", 2));
    }

    @Test
    void tableBetweenTwoInsertsOfASetCarriesItsRows(Sql sql) {
        sql.table("words", "word STRING", insert("a"), insert("a"))
                .assertThatQuery(
                        """
                        CREATE TABLE counts (word STRING PRIMARY KEY NOT ENFORCED, n BIGINT) WITH ('connector' = 'upsert-kafka');
                        CREATE TABLE total (n BIGINT) WITH ('connector' = 'print');
                        EXECUTE STATEMENT SET BEGIN
                          INSERT INTO total SELECT SUM(n) FROM counts;
                          INSERT INTO counts SELECT word, COUNT(*) FROM words WHERE word IS NOT NULL GROUP BY word;
                        END""")
                .sink("total")
                .hasRows(row(2));
    }

    @Test
    void settingsApplyFromTheirLineOn(Sql sql) {
        String time = "SELECT CAST(TO_TIMESTAMP_LTZ(0, 3) AS TIMESTAMP(0));";
        QueryAssert script =
                sql.assertThatQuery(
                        "SET 'table.local-time-zone' = 'Asia/Tokyo';"
                                + time
                                + "RESET 'table.local-time-zone';"
                                + time);

        script.select(1).hasRows(row("1970-01-01 09:00:00"));
        script.select(2).hasRows(row("1970-01-01 00:00:00"));
        assertThat(failureOf(() -> script.select(3).hasRows())).hasMessageContaining("which has 2");
    }

    @Test
    void tablesOfOneNameAreToldApart(Sql sql) {
        String script =
                """
                CREATE DATABASE a; CREATE DATABASE b;
                CREATE TABLE a.t (n INT) WITH ('connector' = 'x');
                CREATE TABLE b.t (n INT) WITH ('connector' = 'x');
                SELECT n FROM a.t UNION ALL SELECT -n FROM b.t""";

        assertThat(failureOf(() -> sql.table("t", insert(1)).assertThatQuery(script).hasRows()))
                .hasMessageContaining("\"a.t\"")
                .hasMessageContaining("\"b.t\"");
        sql.table("b.t", insert(2)).assertThatQuery(script).hasRows(row(1), row(-2));
    }

    @Test
    void catalogOfTheClusterIsKnownFromTheTestsNames(Sql sql) {
        sql.table("hive.shop.numbers", "n INT", insert(1))
                .assertThatQuery("USE CATALOG hive; USE shop; SELECT n FROM numbers")
                .hasRows(row(1));
    }

    @Test
    void viewCannotBeScripted(Sql sql) {
        sql.table("v", "n INT", insert(1));

        assertThat(
                        failureOf(
                                () ->
                                        sql.assertThatQuery(
                                                        "CREATE VIEW v (n) AS VALUES (2); TABLE v")
                                                .hasRows()))
                .hasMessageContaining("is a view in the query, line 1");
    }
}
