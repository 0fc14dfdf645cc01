package dev.udfkit.examples.kafka;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.testkit.QueryAssert;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pipeline's file on a scripted topic. */
@ExtendWith(SqlExtension.class)
class WithoutBrokerTest {
    @Test
    void countsGoodMessagesAndSetsBadOnesAside(Sql sql) {
        byte[] good = Messages.json(1, 100, "latte", 5_000).getBytes(UTF_8);
        byte[] bad = "one latte, please".getBytes(UTF_8);
        sql.table("product_events", insert(good, 0, 0), insert(bad, 0, 1));

        QueryAssert job = sql.assertThatFile(Path.of("sql/kafka-products.sql"));

        job.sink("product_counts")
                .hasRows(
                        row("2023-12-31 23:58:30", "2024-01-01 00:00:30", 100, "latte", 1),
                        row("2023-12-31 23:59:00", "2024-01-01 00:01:00", 100, "latte", 1),
                        row("2023-12-31 23:59:30", "2024-01-01 00:01:30", 100, "latte", 1),
                        row("2024-01-01 00:00:00", "2024-01-01 00:02:00", 100, "latte", 1));
        job.sink("dead_letters")
                .rows()
                .extracting(row -> row.getField("message"))
                .containsExactly(bad);
        job.obeysLaws().leavesNoState();
    }

    @Test
    void lateMessageIsSetAsideWithItsOffset(Sql sql) {
        sql.table(
                "product_events",
                insert(Messages.json(1, 100, "latte", 40_000).getBytes(UTF_8), 3, 7),
                insert(Messages.json(2, 100, "latte", 5_000).getBytes(UTF_8), 3, 8));

        sql.assertThatFile(Path.of("sql/kafka-products.sql"))
                .obeysLaws()
                .sink("dead_letters")
                .rows()
                .singleElement()
                .satisfies(
                        letter -> {
                            Map<String, byte[]> headers = letter.getFieldAs("headers");
                            assertThat(headers.get("cause")).asString(UTF_8).startsWith("late");
                            assertThat(headers.get("offset")).asString(UTF_8).isEqualTo("8");
                        });
    }

    /**
     * Holds what the testkit knows of connectors to the real ones. Planning opens no connection.
     */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    kafka        | json          | false | INSERT INTO t SELECT n, n FROM numbers                     | true
                    kafka        | json          | false | INSERT INTO t SELECT n, SUM(n) FROM numbers GROUP BY n     | false
                    kafka        | debezium-json | false | INSERT INTO t SELECT n, SUM(n) FROM numbers GROUP BY n     | true
                    filesystem   | csv           | false | INSERT INTO t SELECT n, SUM(n) FROM numbers GROUP BY n     | false
                    upsert-kafka | json          | true  | INSERT INTO t SELECT n, SUM(n) FROM numbers GROUP BY n     | true
                    kafka        | json          | false | SELECT SUM(v) OVER (ORDER BY PROCTIME()) FROM t            | true
                    kafka        | canal-json    | false | SELECT SUM(v) OVER (ORDER BY PROCTIME()) FROM t            | false
                    upsert-kafka | json          | true  | SELECT SUM(v) OVER (ORDER BY PROCTIME()) FROM t            | false
                    kafka        | json          | false | SELECT v FROM numbers JOIN t FOR SYSTEM_TIME AS OF p ON n = k | false
                    """)
    void standInAcceptsWhatTheConnectorAccepts(
            String connector,
            String format,
            boolean hasKey,
            String statement,
            boolean isValid,
            Sql sql) {
        String options =
                switch (connector) {
                    case "filesystem" -> "'path' = 'target/unused', 'format' = '%s'";
                    case "kafka" ->
                            "'topic' = 't', 'properties.bootstrap.servers' = '127.0.0.1:1', 'scan.startup.mode' = 'earliest-offset', 'format' = '%s'";
                    default ->
                            "'topic' = 't', 'properties.bootstrap.servers' = '127.0.0.1:1', 'key.format' = 'json', 'value.format' = '%s'";
                };
        String table =
                "CREATE TABLE t (k INT %s, v INT) WITH ('connector' = '%s', %s)"
                        .formatted(
                                hasKey ? "PRIMARY KEY NOT ENFORCED" : "",
                                connector,
                                options.formatted(format));
        String numbers =
                "CREATE TABLE numbers (n INT NOT NULL, p AS PROCTIME()) WITH ('connector' = 'datagen')";
        TableEnvironment real = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        real.executeSql(table);
        real.executeSql(numbers);
        QueryAssert standIn =
                sql.table("numbers")
                        .table("t")
                        .assertThatQuery(String.join(";", table, numbers, statement));

        assertThat(catchThrowable(() -> real.explainSql(statement)) == null)
                .as("the real connector")
                .isEqualTo(isValid);
        if (isValid) {
            standIn.hasRows();
        } else {
            standIn.fails().hasMessageContaining("cannot be planned");
        }
    }
}
