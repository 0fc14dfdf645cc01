package dev.udfkit.examples.sessions;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.watermark;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.QueryAssert;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SqlExtension.class)
@DisabledIfSystemProperty(
        named = "flink.version",
        matches = "1\\..*",
        disabledReason = "Flink 1.20 has no process table functions")
class SessionsTest {
    private static final String QUERY =
            "SELECT visitor, started, clicks FROM sessions(click => TABLE clicks PARTITION BY visitor, on_time => DESCRIPTOR(ts))";
    private static final Row[] SESSIONS = {
        row("ada", "2024-01-31 12:00:00", 3),
        row("bob", "2024-01-31 12:00:10", 1),
        row("ada", "2024-01-31 12:02:10", 1)
    };

    /**
     * The fourth click joins two sessions. The fifth is a full minute after them, and the last is
     * late.
     */
    @BeforeEach
    void clicks(Sql sql) {
        sql.table(
                "clicks",
                "visitor STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS SOURCE_WATERMARK()",
                insert("ada", "2024-01-31 12:00:00"),
                insert("bob", "2024-01-31 12:00:10"),
                insert("ada", "2024-01-31 12:01:10"),
                insert("ada", "2024-01-31 12:00:45"),
                insert("ada", "2024-01-31 12:02:10"),
                watermark("2024-01-31 12:02:00"),
                insert("bob", "2024-01-31 12:00:20"),
                watermark("2024-01-31 12:05:00"));
    }

    @Test
    void closesAfterAQuietMinute(Sql sql) {
        sql.function("sessions", Sessions.class);

        sql.assertThatQuery(QUERY).hasRows(SESSIONS).obeysLaws().leavesNoState();
    }

    @ParameterizedTest
    @CsvSource({
        "KeptInField, [Crash]",
        "NeverCleared, the state open",
        "ForgetsATimer, a timer at 2024-02-01"
    })
    void brokenVariantFails(String variant, String report, Sql sql) {
        QueryAssert query =
                sql.assertThatQuery(
                                "CREATE FUNCTION sessions AS '"
                                        + BrokenSessions.class.getName()
                                        + "$"
                                        + variant
                                        + "';"
                                        + QUERY)
                        .hasRows(SESSIONS);

        assertThatThrownBy(() -> query.obeysLaws().leavesNoState()).hasMessageContaining(report);
    }

    @Test
    void reportOfTheManual(Sql sql) throws IOException {
        sql.function("sessions", BrokenSessions.NeverCleared.class);

        assertThatThrownBy(sql.assertThatQuery(QUERY)::leavesNoState)
                .hasMessage(Files.readString(Path.of("src/test/resources/state-left.txt")).strip());
    }
}
