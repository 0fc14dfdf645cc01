package dev.udfkit.examples.sessions;

import static dev.udfkit.testkit.UdfAssertions.assertThatProcess;
import static dev.udfkit.testkit.UdfAssertions.crash;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.watermark;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.Advice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

@DisabledIfSystemProperty(
        named = "flink.version",
        matches = "1\\..*",
        disabledReason = "Flink 1.20 has no process table functions")
class SessionsLawsTest {
    @Test
    void obeysTheLawsWithNoRowsToWrite() {
        assertThatProcess(Sessions.class).failingOn().obeysLaws();
    }

    @Test
    void clickJoinsTwoSessions() {
        assertThatProcess(Sessions.class)
                .withColumns("visitor STRING, ts TIMESTAMP(3)")
                .withKey("visitor")
                .given(
                        insert("ada", "2024-01-31 12:00:00"),
                        insert("ada", "2024-01-31 12:01:10"),
                        crash(),
                        insert("ada", "2024-01-31 12:00:45"),
                        watermark("2024-01-31 12:05:00"))
                .emits(row("2024-01-31 12:00:00", 3));
    }

    @Test
    void stateThatStaysGetsAdvice() {
        assertThatThrownBy(
                        () ->
                                assertThatProcess(BrokenSessions.NeverCleared.class)
                                        .failingOn(Advice.LEFTOVER_STATE)
                                        .obeysLaws())
                .hasMessageContaining("open is left");
    }
}
