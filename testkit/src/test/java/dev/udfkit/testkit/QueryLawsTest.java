package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.crash;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.elapse;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.ProcessFunctions;
import dev.udfkit.testkit.fixtures.QueryFunctions;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SqlExtension.class)
class QueryLawsTest {
    private static final String EVENTS =
            "name STRING, n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts";

    /** The fifth is late. Three names tie in the first minute. */
    private static final List<Change> STEPS =
            List.of(
                    insert("a", 1, "2024-01-31 12:00:01"),
                    insert("b", 2, "2024-01-31 12:00:02"),
                    insert("c", 3, "2024-01-31 12:00:03"),
                    insert("a", 4, "2024-01-31 12:01:30"),
                    insert("b", 5, "2024-01-31 12:00:05"),
                    insert("a", 6, "2024-01-31 12:01:40"));

    private static final String PER_MINUTE =
            "SELECT window_start, window_end, name, COUNT(*) AS c FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end, name";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name, SUM(n / 7.0e0), LAST_VALUE(n), LISTAGG(name) FROM t GROUP BY name",
                "SELECT name, COUNT(*) FROM t GROUP BY name, TUMBLE(ts, INTERVAL '1' MINUTE)",
                "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY c DESC) AS place FROM ("
                        + PER_MINUTE
                        + ")) WHERE place = 1",
                "SELECT name, UUID() AS id, CURRENT_TIME AS at_time, n FROM t",
                "SELECT t.n, label FROM t JOIN (VALUES ('a', 'x'), ('b', 'y')) AS v (name, label) ON t.name = v.name",
            })
    void soundQueryRaisesNoAlarm(String query, Sql sql) {
        sql.table("t", EVENTS, STEPS).assertThatQuery(query).obeysLaws();
    }

    /** Now and then, Flink declines the checkpoint at which this job should end. */
    @RepeatedTest(10)
    void joinWithValuesEnds(Sql sql) {
        sql.table("t", "n INT", insert(1), insert(2))
                .assertThatQuery("SELECT t.n FROM t JOIN (VALUES 2, 3) AS v (n) ON t.n = v.n")
                .hasRows(row(2));
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name, SUM(n) OVER (PARTITION BY name ORDER BY ts ROWS 1 PRECEDING) FROM t",
                "SELECT n FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY name ORDER BY PROCTIME()) AS r FROM t) WHERE r = 1",
                "SELECT n FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY name ORDER BY ts DESC) AS r FROM t) WHERE r = 1",
                "SELECT LISTAGG(name) FROM (" + PER_MINUTE + ")",
                "SELECT c, COUNT(*) FROM (SELECT name, COUNT(*) AS c FROM t GROUP BY name) GROUP BY c",
                "SELECT a.n, b.n FROM t a LEFT JOIN t b ON a.name = b.name AND a.n < b.n",
                "SELECT COUNT(*) FROM t WHERE ts <= CURRENT_WATERMARK(ts)",
                "SELECT n FROM t LIMIT 2",
                "CREATE FUNCTION f AS 'dev.udfkit.testkit.fixtures.QueryFunctions$Total'; SELECT n, f(1) AS tie FROM t GROUP BY n ORDER BY tie LIMIT 2",
                "SELECT n FROM t ORDER BY ts",
                "SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY name ORDER BY ts MEASURES A.n AS a, B.n AS b PATTERN (A B) DEFINE B AS B.n > A.n)",
                "SELECT name, COUNT(*) FROM TABLE(SESSION(TABLE t PARTITION BY name, DESCRIPTOR(ts), INTERVAL '20' SECOND)) GROUP BY name, window_start, window_end",
                "SET 'table.exec.mini-batch.enabled' = 'true'; SET 'table.exec.mini-batch.size' = '100'; SET 'table.exec.mini-batch.allow-latency' = '5 min'; SET 'parallelism.default' = '8';"
                        + PER_MINUTE,
            })
    void furtherSoundQueryRaisesNoAlarm(String query, Sql sql) {
        soundQueryRaisesNoAlarm(query, sql);
    }

    @Test
    void fieldIsLostInACrash(Sql sql) {
        assumeTrue(!FlinkVersion.isOne(), "Flink 1.20 has no process table functions");
        QueryAssert query =
                sql.function("dedup", ProcessFunctions.DedupInField.class)
                        .table("visits", "name STRING", insert("a"), insert("b"), insert("a"))
                        .assertThatQuery(
                                "SELECT * FROM dedup(input => TABLE visits PARTITION BY name)")
                        .hasRows(row("a", "first"), row("b", "first"));

        assertMatchesFile("query-laws", failureOf(query::obeysLaws).getMessage());
    }

    @Test
    void ignoredLawsAreReportedAndTheOthersStillCount(Sql sql) {
        assumeTrue(!FlinkVersion.isOne(), "Flink 1.20 has no process table functions");
        sql.function("dedup", ProcessFunctions.DedupInField.class)
                .table("visits", "name STRING", insert("a"), insert("b"), insert("a"));
        QueryAssert query =
                sql.assertThatQuery("SELECT * FROM dedup(input => TABLE visits PARTITION BY name)");

        assertThat(failureOf(query.ignoring(QueryLaw.CRASH, "a repeat does no harm")::obeysLaws))
                .hasMessageStartingWith("[Rescale]");
        QueryReport report = query.ignoring(QueryLaw.RESCALE, "it never rescales").obeysLaws();

        assertThat(report.skippedLaws())
                .containsEntry(QueryLaw.CRASH, "ignored: a repeat does no harm");
        assertThat(report.passedLaws())
                .containsOnly(QueryLaw.RERUN, QueryLaw.CHECKPOINT, QueryLaw.ROCKSDB);
        for (QueryLaw law : report.passedLaws()) {
            query = query.ignoring(law, "to leave none");
        }
        assertThat(failureOf(query::obeysLaws)).hasMessageContaining("nothing was checked");
    }

    @Test
    void differenceThatIsNotProvenIsNotHeadedAsAPass(Sql sql) {
        Change[] names =
                Stream.of("e", "d", "c", "b", "a", "f", "g")
                        .map(name -> insert(name, 1, "2024-01-31 12:00:01"))
                        .toArray(Change[]::new);
        QueryReport report =
                sql.table("t", EVENTS, names)
                        .assertThatQuery("SELECT LISTAGG(name) FROM (" + PER_MINUTE + ")")
                        .obeysLaws();

        assertThat(report.toString())
                .contains(" is not proven: its result differs under ")
                .doesNotContain("obeys its laws");
        assertThat(report.skippedLaws().get(QueryLaw.ROCKSDB)).startsWith("not proven");
    }

    @Test
    void openOrderDoesNotExcuseALostField(Sql sql) {
        sql.function("counted", QueryFunctions.CountsInField.class).table("t", EVENTS, STEPS);

        assertThat(
                        failureOf(
                                sql.assertThatQuery(
                                                "SELECT LAST_VALUE(counted(name)) FROM ("
                                                        + PER_MINUTE
                                                        + ")")
                                        ::obeysLaws))
                .hasMessageStartingWith("[Crash]");
    }

    @Test
    void staticFieldShowsInASecondRun(Sql sql) {
        assumeTrue(!FlinkVersion.isOne(), "Flink 1.20 has no process table functions");
        sql.function("dedup", ProcessFunctions.DedupInStaticField.class)
                .table("visits", "name STRING", insert(UUID.randomUUID().toString()));

        assertThat(
                        failureOf(
                                sql.assertThatQuery(
                                                "SELECT * FROM dedup(input => TABLE visits PARTITION BY name)")
                                        ::obeysLaws))
                .hasMessageStartingWith("[Rerun]");
    }

    @Test
    void openOrderDoesNotExcuseAStaticField(Sql sql) {
        assumeTrue(!FlinkVersion.isOne(), "Flink 1.20 has no process table functions");
        sql.function("dedup", ProcessFunctions.DedupInStaticField.class)
                .table("t", EVENTS, insert(UUID.randomUUID().toString(), 1, "2024-01-31 12:00:01"));
        String query =
                "CREATE VIEW v AS SELECT name, c FROM ("
                        + PER_MINUTE
                        + "); SELECT * FROM dedup(input => TABLE v PARTITION BY name)";

        assertThat(failureOf(sql.assertThatQuery(query)::obeysLaws))
                .hasMessageStartingWith("[Rerun]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    SecretlyRandom  | f(name)                      | [Rerun]     | at the end
                    ForgetsToPut    | f(name)                      | [RocksDB]   | after step 2 of t
                    MergeOverwrites | f(n)                         | [MiniBatch] | after step 3 of t
                    """)
    void eachLawCatchesItsFault(String function, String call, String law, String when, Sql sql) {
        String query =
                "CREATE FUNCTION f AS '"
                        + QueryFunctions.class.getName()
                        + "$"
                        + function
                        + "'; SELECT "
                        + call
                        + " FROM t";

        assertThat(failureOf(sql.table("t", EVENTS, STEPS).assertThatQuery(query)::obeysLaws))
                .hasMessageStartingWith(law)
                .hasMessageContaining(when);
    }

    @Test
    void faultyMergeShowsInWindowsAndBehindARanking(Sql sql) {
        sql.function("f", QueryFunctions.MergeOverwrites.class).table("t", EVENTS, STEPS);

        assertThat(
                        failureOf(
                                sql.assertThatQuery(
                                                PER_MINUTE
                                                        .replace("COUNT(*)", "f(n)")
                                                        .replace(", name", ""))
                                        ::obeysLaws))
                .hasMessageStartingWith("[Checkpoint]");
        assertThat(
                        failureOf(
                                sql.assertThatQuery(
                                                "SELECT name, f(n) AS total FROM t GROUP BY name ORDER BY total DESC LIMIT 1")
                                        ::obeysLaws))
                .hasMessageStartingWith("[MiniBatch]");
    }

    @Test
    void dependenceOnTheSubtaskShowsInParallel(Sql sql) {
        sql.function("f", QueryFunctions.OnSubtask.class).table("t", EVENTS, STEPS);

        assertThat(
                        failureOf(
                                sql.assertThatQuery("SELECT n, f(COUNT(*)) FROM t GROUP BY n")
                                        ::obeysLaws))
                .hasMessageStartingWith("[Rescale]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    VALUES (1)                                              | scans no table with rows
                    SELECT UUID() FROM t                                    | agree in no column
                    SET 'execution.runtime-mode' = 'batch'; SELECT n FROM t | batch mode
                    """)
    void proofOfNothingFails(String query, String reason, Sql sql) {
        assertThat(failureOf(sql.table("t", EVENTS, STEPS).assertThatQuery(query)::obeysLaws))
                .hasMessageContaining("was not put to the test")
                .hasMessageContaining(reason);
    }

    @Test
    void scriptPlacesItsOwnCrash(Sql sql) {
        sql.function("counted", QueryFunctions.CountsInField.class)
                .table("t", "name STRING", insert("a"), insert("b"), crash(), insert("c"));

        sql.assertThatQuery("SELECT counted(name) FROM t")
                .hasChangelog(insert(1), insert(2), insert(1));
        sql.assertThatQuery("SELECT COUNT(*) FROM t")
                .hasChangelog(insert(1), update(1).to(2), update(2).to(3));
    }

    @Test
    void restartForAPlannedCrashHidesNoRealFailure(Sql sql) {
        QueryFunctions.FailsOnce.CALLS_LEFT.set(2);

        sql.function("f", QueryFunctions.FailsOnce.class)
                .table("t", "n INT", insert(1), insert(2), crash(), insert(3))
                .assertThatQuery("SELECT f(n) FROM t")
                .fails()
                .hasMessageContaining("only once");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void stateExpiresAsTimeElapses(String backend, Sql sql) {
        sql.set("state.backend.type", backend)
                .table(
                        "visits",
                        "name STRING",
                        insert("ada"),
                        elapse(Duration.ofMinutes(59)),
                        insert("ada"),
                        elapse(Duration.ofHours(1)),
                        insert("ada"))
                .assertThatQuery("SET 'table.exec.state.ttl' = '1 h'; SELECT COUNT(*) FROM visits")
                .hasChangelog(insert(1), update(1).to(2), insert(1));
    }

    @Test
    void tablesShareOneClock(Sql sql) {
        sql.table("a", "k INT", insert(1), elapse(Duration.ofMinutes(90)), insert(2))
                .table("b", "k INT", elapse(Duration.ofHours(2)), insert(1), insert(2))
                .assertThatQuery(
                        "SET 'table.exec.state.ttl' = '1 h'; SELECT a.k FROM a JOIN b ON a.k = b.k")
                .hasRows(row(2))
                .obeysLaws();
    }

    @Test
    void nonDeterministicUpdateFailsWithFlinksReason(Sql sql) {
        sql.function("token", QueryFunctions.RandomToken.class);
        String query = "SELECT name, token(name) AS t FROM names";

        sql.table("names", "name STRING", insert("a"))
                .assertThatQuery(query)
                .obeysLaws()
                .rows()
                .hasSize(1);
        sql.table("names", "name STRING", insert("a"), delete("a"))
                .assertThatQuery(query)
                .fails()
                .hasMessageContaining("leaves stale rows")
                .hasMessageContaining("t(generated by non-deterministic function: token");
    }

    @Test
    void lastAsyncFailureIsNamed(Sql sql) {
        sql.function("flaky", QueryFunctions.Flaky.class)
                .table("t", "n INT", insert(1))
                .assertThatQuery(
                        "SET 'table.exec.async-scalar.max-attempts' = '1'; SELECT flaky(n) FROM t")
                .fails()
                .hasMessageContaining("try again");
    }

    @Test
    void asyncRetriesRunToTheirEnd(Sql sql) {
        sql.function("flaky", QueryFunctions.Flaky.class)
                .table("t", "n INT", insert(1), insert(2))
                .assertThatQuery("SELECT flaky(n) FROM t")
                .hasRows(row(10), row(20))
                .obeysLaws();
    }
}
