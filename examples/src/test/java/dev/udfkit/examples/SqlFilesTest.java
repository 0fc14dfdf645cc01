package dev.udfkit.examples;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Change;
import dev.udfkit.testkit.QueryAssert;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** The examples' files as they are, on scripted tables. Kafka's has a test of its own. */
@ExtendWith(SqlExtension.class)
class SqlFilesTest {
    @Test
    void maxPrice(Sql sql) {
        QueryAssert file = sql.assertThatFile(Path.of("sql/max-price.sql"));

        file.select(1).hasChangelog(insert(6), update(6).to(8));
        file.select(2).hasChangelog(insert(8));
    }

    @Test
    void sensorAverage(Sql sql) {
        sql.table("sensor", insert("a", 1, 35.8), insert("b", 2, 15.4), insert("a", 3, 32.0));
        QueryAssert file = sql.assertThatFile(Path.of("sql/sensor-average.sql"));

        file.select(1).hasRows(row("a", 33.9, 33.9), row("b", 15.4, 15.4));
        file.select(2).hasRows(row("a", row(33.9, 3)), row("b", row(15.4, 2)));
        file.obeysLaws();
    }

    @Test
    void strings(Sql sql) {
        QueryAssert file = sql.assertThatFile(Path.of("sql/strings.sql"));

        file.select(1)
                .hasRows(
                        row("hello", 5, 5),
                        row("牛奶", 2, 2),
                        row("😀", 1, 1),
                        row(null, null, (Integer) null));
        file.select(7).hasRows(row(10, 21), row(1000, 1011));
    }

    @Test
    void weightedAverage(Sql sql) {
        sql.table("scores", counting(3)).table("bridging_scores", counting(3));
        QueryAssert file = sql.assertThatFile(Path.of("sql/weighted-average.sql"));

        file.select(1).hasChangelog(insert(10), update(10).to(16), update(16).to(23));
        file.select(6).hasRows(row("2024-01-01 00:00:00", "2024-01-01 00:00:26", 23));
        file.select(7).hasRows(row(32));
        file.select(8).hasChangelog(insert(23));
    }

    @Test
    void windows(Sql sql) {
        sql.table("scores", counting(6));
        QueryAssert file = sql.assertThatFile(Path.of("sql/windows.sql"));

        file.select(2).hasRows(row(99, "2024-01-01 00:00:20", "2024-01-01 00:01:10"));
        file.select(3)
                .hasRows(row("2024-01-01 00:00:00", 4, 30), row("2024-01-01 00:01:00", 1, 50));
    }

    @Test
    @DisabledIfSystemProperty(
            named = "flink.version",
            matches = "1\\..*",
            disabledReason = "Flink 1.20 has no process table functions")
    void sessions(Sql sql) throws Exception {
        sql.table("clicks", counting(6))
                .assertThatFile(Path.of("sql/sessions.sql"))
                .hasRows(
                        row("ada", "2024-01-01 00:00:00", 3),
                        row("bob", "2024-01-01 00:00:10", 1),
                        row("ada", "2024-01-01 00:03:20", 1),
                        row("bob", "2024-01-01 00:03:30", 1))
                .leavesNoState();
        assertThat(RecordedReport.of("sessions").after("Sessions"))
                .hasSize(4)
                .contains("+I[ada, 2024-01-01T00:00, 3]");
    }

    private static List<Change> counting(int last) {
        return IntStream.rangeClosed(1, last).mapToObj(n -> insert(n)).toList();
    }
}
