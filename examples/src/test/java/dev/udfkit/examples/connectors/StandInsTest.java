package dev.udfkit.examples.connectors;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import dev.udfkit.testkit.internal.sql.query.Fixture;
import dev.udfkit.testkit.internal.sql.sandbox.Feed;
import dev.udfkit.testkit.internal.sql.sandbox.Sandbox;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the testkit's stand-ins to the real connectors. Planning opens no connection. */
@Tag("slow")
class StandInsTest {
    private static final String KAFKA =
            "'topic' = 't', 'properties.bootstrap.servers' = '127.0.0.1:1', ";
    private static final String TOPIC =
            "'connector' = 'kafka', 'scan.startup.mode' = 'earliest-offset', " + KAFKA;
    private static final String UPSERTS =
            "'connector' = 'upsert-kafka', 'key.format' = 'json', " + KAFKA;
    private static final String FILES = "'connector' = 'filesystem', 'path' = 'target/unused', ";
    private static final String BOUNDED = "'scan.bounded.mode' = 'latest-offset', ";
    private static final String NUMBERS =
            "CREATE TABLE numbers (n INT NOT NULL, m INT NOT NULL, p AS PROCTIME()) WITH ('connector' = 'datagen', 'number-of-rows' = '1')";
    private static final String REFUSED = "refused";

    private static final String APPEND = "INSERT INTO t (k, v) SELECT n, m FROM numbers";
    private static final String BY_KEY =
            "INSERT INTO t (k, v) SELECT n, SUM(m) FROM numbers GROUP BY n";
    private static final String BY_OTHER_KEY =
            "INSERT INTO t (k, v) SELECT SUM(m), n FROM numbers GROUP BY n";
    private static final String OVERWRITE = APPEND.replace("INTO", "OVERWRITE");
    private static final String ON_CONFLICT = " ON CONFLICT DO DEDUPLICATE";
    private static final String SCAN = "SELECT SUM(v) FROM t";
    private static final String LOOKUP =
            "SELECT v FROM numbers JOIN t FOR SYSTEM_TIME AS OF p ON n = k";

    private static final String OVER = "SELECT SUM(v) OVER (ORDER BY PROCTIME()) FROM t";
    private static final List<String> IN_STREAMING =
            List.of(APPEND, BY_KEY, BY_OTHER_KEY, OVERWRITE, SCAN, OVER, LOOKUP);
    private static final List<String> IN_BATCH = List.of(APPEND, BY_KEY, OVERWRITE, SCAN);

    /** The parts of a plan that follow from the kinds of change that its tables give and take. */
    private static final Pattern ABOUT_CHANGES =
            Pattern.compile("ChangelogNormalize|upsertMaterialize|LookupJoin|\\w+_RETRACT");

    @ParameterizedTest
    @ValueSource(
            strings = {
                TOPIC + "'format' = 'json'",
                TOPIC + BOUNDED + "'value.format' = 'csv'",
                TOPIC + BOUNDED + "'format' = 'canal-json'",
                UPSERTS + BOUNDED + "'value.format' = 'json'",
                "'connector' = 'jdbc', 'url' = 'jdbc:derby:memory:unused', 'table-name' = 't'",
                FILES + "'format' = 'csv'",
                FILES + "'format' = 'debezium-json'",
                FILES + "'format' = 'maxwell-json', 'sink.parallelism' = '1'",
                FILES + "'format' = 'json', 'source.monitor-interval' = '1 s'",
                "'connector' = 'datagen'",
                "'connector' = 'datagen', 'fields.v.kind' = 'sequence', 'fields.v.start' = '1', 'fields.v.end' = '2'",
                "'connector' = 'datagen', 'number-of-rows' = '1'",
                "'connector' = 'print'",
                "'connector' = 'blackhole'"
            })
    void plansAsTheRealConnectorDoes(String options) {
        String metadata =
                options.contains("filesystem")
                        ? "BIGINT METADATA FROM 'file.size'"
                        : "TIMESTAMP_LTZ(3) METADATA FROM 'timestamp'";
        String keyless = "(k INT, v INT";
        String keyed = "(k INT PRIMARY KEY NOT ENFORCED, v INT";
        String usual = options.contains("upsert-kafka") ? keyed : keyless;
        Comparison comparison = new Comparison(options);

        for (String columns : List.of(keyless, keyed)) {
            comparison.plan("streaming", columns + ")", IN_STREAMING);
            comparison.plan("batch", columns + ")", IN_BATCH);
        }
        comparison.plan(
                "streaming",
                keyed + ")",
                List.of(APPEND + ON_CONFLICT, BY_OTHER_KEY + ON_CONFLICT));
        for (String end :
                List.of(
                        ", x " + metadata + ")",
                        ") PARTITIONED BY (v)",
                        ") DISTRIBUTED BY (k) INTO 2 BUCKETS")) {
            comparison.plan("streaming", usual + end, List.of(APPEND, BY_KEY, SCAN));
        }

        assertThat(comparison.ofStandIn).containsAllEntriesOf(comparison.ofReal);
        assertThat(comparison.ofReal.values())
                .contains(REFUSED)
                .anyMatch(answer -> !answer.equals(REFUSED));
    }

    @ParameterizedTest
    @ExtendWith(SqlExtension.class)
    @ValueSource(
            strings = {
                "PARTITION (d = 1, h = 'a') SELECT 9",
                "PARTITION (d = 1) SELECT 9, 'b'",
                "PARTITION (d = 1, h = 'a') SELECT n FROM (VALUES (9)) AS v (n) WHERE n < 0"
            })
    void overwriteLeavesWhatTheRealConnectorLeaves(String rows, Sql sql, @TempDir Path folder)
            throws Exception {
        String table =
                "CREATE TABLE t (n INT, d INT, h STRING) PARTITIONED BY (d, h) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '"
                        + folder.toUri()
                        + "')";
        String append = "INSERT INTO t VALUES (3, 1, 'a'), (4, 2, 'a')";
        String overwrite = "INSERT OVERWRITE t " + rows;
        TableEnvironment real = real("batch", table);
        real.executeSql(append + ", (1, 1, 'a'), (2, 1, 'b')").await();
        real.executeSql(overwrite).await();
        List<Row> left = new ArrayList<>();
        real.executeSql("TABLE t").collect().forEachRemaining(left::add);

        sql.set("execution.runtime-mode", "batch")
                .table("t", insert(1, 1, "a"), insert(2, 1, "b"))
                .assertThatQuery(String.join(";", table, append, overwrite, "TABLE t"))
                .hasRows(left.toArray(Row[]::new));
    }

    /** The answers for one connector, by the question. */
    private static final class Comparison {
        final Map<String, String> ofReal = new LinkedHashMap<>();
        final Map<String, String> ofStandIn = new LinkedHashMap<>();
        private final String options;

        Comparison(String options) {
            this.options = options;
        }

        void plan(String mode, String shape, List<String> statements) {
            String table = "CREATE TABLE t " + shape + " WITH (" + options + ")";
            TableEnvironment real = real(mode, NUMBERS, table);
            Sandbox sandbox = sandbox(mode, NUMBERS, table);
            for (String statement : statements) {
                String question = shape + " in " + mode + " mode: " + statement;
                ofReal.put(question, answer(() -> real.explainSql(statement)));
                ofStandIn.put(question, answer(() -> sandbox.plan(split(statement)).explain()));
            }
        }
    }

    private static String answer(Supplier<String> explain) {
        try {
            return ABOUT_CHANGES
                    .matcher(explain.get())
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .toList()
                    .toString();
        } catch (RuntimeException e) {
            return REFUSED;
        }
    }

    private static TableEnvironment real(String mode, String... definitions) {
        TableEnvironment flink = TableEnvironment.create(settings(mode));
        List.of(definitions).forEach(flink::executeSql);
        return flink;
    }

    private static Sandbox sandbox(String mode, String... definitions) {
        Sandbox sandbox =
                new Sandbox(
                        new StreamExecutionEnvironment(settings(mode)),
                        new Fixture(StandInsTest.class.getClassLoader()),
                        Feed.NO_ROWS);
        split(String.join(";", definitions))
                .forEach(statement -> sandbox.define(sandbox.parse(statement)));
        return sandbox;
    }

    private static List<SqlStatement> split(String script) {
        return SqlStatement.split("the test", script);
    }

    private static Configuration settings(String mode) {
        return Configuration.fromMap(
                Map.of(
                        "execution.runtime-mode", mode,
                        "parallelism.default", "1",
                        "rest.bind-address", "127.0.0.1",
                        "jobmanager.bind-host", "127.0.0.1",
                        "taskmanager.bind-host", "127.0.0.1"));
    }
}
