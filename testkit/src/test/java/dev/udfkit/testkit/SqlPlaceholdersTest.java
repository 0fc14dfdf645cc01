package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that a deployment tool fills in. */
@ExtendWith(SqlExtension.class)
class SqlPlaceholdersTest {
    private static final String COUNTS =
            """
            CREATE TABLE words (word STRING) WITH ('connector' = 'kafka', 'format' = 'json', 'topic' = '${TOPIC}');
            CREATE TABLE counts (word STRING, n BIGINT) WITH ('connector' = 'kafka', 'format' = '${FORMAT}');
            """;
    private static final String UPDATES =
            "INSERT INTO counts SELECT word, COUNT(*) FROM words GROUP BY word";

    @Test
    void valueDecidesThePlan(Sql sql) {
        sql.table("words", insert("a"), insert("a"));

        sql.withVariable("FORMAT", "debezium-json");
        sql.assertThatQuery(COUNTS + UPDATES).hasRows(row("a", 2));

        sql.withVariable("FORMAT", "json");
        sql.assertThatQuery(COUNTS + UPDATES)
                .fails()
                .hasMessageContaining("doesn't support consuming update");
    }

    @Test
    void placeholderThatDecidesNothingNeedsNoValue(Sql sql) {
        sql.table("words", insert("a"))
                .assertThatQuery(
                        "SET pipeline.name = ${NAME}; -- ${WHY}\n"
                                + COUNTS
                                + "INSERT INTO counts SELECT word || '${x}', 1 FROM words")
                .hasRows(row("a${x}", 1));
    }

    @Test
    void refusalIsNotBlamedOnAnotherOptionsPlaceholder(Sql sql) {
        sql.assertThatQuery(COUNTS + "SET 'execution.runtime-mode' = 'batch'; TABLE words")
                .fails()
                .hasMessageContaining("is unbounded");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    FORMAT | INSERT INTO counts SELECT word, COUNT(*) FROM words GROUP BY word
                    FORMAT | SELECT n FROM counts
                    KIND   | CREATE TABLE o WITH ('connector' = '${KIND}') AS SELECT word FROM words
                    P      | SET 'parallelism.default' = '${P}'; TABLE words
                    TTL    | SET 'table.exec.state.ttl' = '${TTL}'; SELECT COUNT(*) FROM words
                    N      | SELECT word FROM words LIMIT ${N}
                    db     | SELECT word FROM ${db}.words
                    N      | SELECT NOW() - INTERVAL '${N}' DAY FROM words
                    """)
    void valueIsAskedForAndIsNoFailureOfTheSql(String name, String statement, Sql sql) {
        sql.table("words", insert("a"));

        assertThatThrownBy(() -> sql.assertThatQuery(COUNTS + statement).fails())
                .hasMessageContaining("sql.withVariable(\"" + name + "\", \"...\");");
    }

    @ParameterizedTest
    @ValueSource(strings = {"it's", "'); DROP TABLE t; --", "$1 \\ ${LIMIT}", "a\nb"})
    void valueInQuotesStaysText(String value, Sql sql) {
        sql.withVariable("TEXT", value)
                .withVariable("NAME", "a`b")
                .withVariable("LIMIT", "1 + 1")
                .assertThatQuery("-- it's ${TEXT}\nSELECT '<${TEXT}>' AS `${NAME}`, ${LIMIT}")
                .hasRows(row("<" + value + ">", 2))
                .rows()
                .allMatch(row -> row.getField("a`b") != null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "ISO-8859-1"})
    void fileInAnotherEncodingIsNamed(String encoding, Sql sql, @TempDir Path folder)
            throws Exception {
        Path file = Files.write(folder.resolve("job.sql"), "SELECT 'café'".getBytes(encoding));

        assertThatThrownBy(() -> sql.assertThatFile(file).hasRows(row("café")))
                .hasMessage(file + " is not UTF-8 text. Save it as UTF-8.");
    }
}
