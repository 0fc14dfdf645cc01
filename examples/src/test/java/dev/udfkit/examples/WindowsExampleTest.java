package dev.udfkit.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowsExampleTest {
    private static final List<String> LAST_THREE_ROWS =
            List.of(
                    "+I[10, 1, 10]",
                    "+I[20, 2, 16]",
                    "+I[30, 3, 23]",
                    "+I[40, 3, 32]",
                    "+I[50, 3, 41]");

    /** The count and average of the first one to five rows. The clock decides which of them. */
    private static final List<String> FIRST_ROWS =
            List.of("1, 10]", "2, 16]", "3, 23]", "4, 30]", "5, 36]");

    private static RecordedReport report;

    @BeforeAll
    static void run() throws Exception {
        report = RecordedReport.of("windows");
    }

    @Test
    void countsLikeTheBuiltIn() {
        assertThat(report.after("Beside COUNT")).endsWith("+U[2, 2]");
    }

    @Test
    void showsTheLateRow() {
        assertThat(report.after("Late rows"))
                .containsExactly("+I[99, 2024-01-01T00:00:20, 2024-01-01T00:01:10]");
    }

    @Test
    void tumbles() {
        assertThat(report.after("TUMBLE, event time"))
                .containsExactly("+I[2024-01-01T00:00, 4, 30]", "+I[2024-01-01T00:01, 1, 50]");
    }

    @Test
    void hops() {
        assertThat(report.after("HOP, event time"))
                .containsExactly(
                        "+I[2023-12-31T23:59:30, 3, 23]",
                        "+I[2024-01-01T00:00, 4, 30]",
                        "+I[2024-01-01T00:00:30, 2, 45]",
                        "+I[2024-01-01T00:01, 1, 50]");
    }

    @Test
    void formsSessions() {
        assertThat(report.after("SESSION, event time"))
                .containsExactly(
                        "+I[2024-01-01T00:00, 2024-01-01T00:00:26, 3, 23]",
                        "+I[2024-01-01T00:00:40, 2024-01-01T00:00:50, 1, 40]",
                        "+I[2024-01-01T00:01:20, 2024-01-01T00:01:30, 1, 50]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"event time", "processing time"})
    void slidesOverRows(String time) {
        assertThat(report.after("OVER ROWS, " + time)).isEqualTo(LAST_THREE_ROWS);
    }

    @Test
    void growsOverAllRows() {
        assertThat(String.join(" ", report.after("OVER ROWS UNBOUNDED")))
                .isEqualTo("+I[10, 1, 10] +I[20, 2, 16] +I[30, 3, 23] +I[40, 4, 30] +I[50, 5, 36]");
    }

    @Test
    void slidesOverARangeOfEventTime() {
        assertThat(String.join(" ", report.after("OVER RANGE, event time")))
                .isEqualTo("+I[10, 1, 10] +I[20, 3, 23] +I[30, 3, 23] +I[40, 4, 30] +I[50, 2, 45]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TUMBLE", "HOP", "SESSION"})
    void firstWindowOfProcessingTimeHoldsTheFirstRows(String window) {
        assertThat(report.after(window + ", processing time"))
                .singleElement()
                .isIn(FIRST_ROWS.stream().map(result -> "+I[" + result).toList());
    }

    @Test
    void rangeOfProcessingTimeHoldsAtLeastTheRowsSoFar() {
        List<String> rows = report.after("OVER RANGE, processing time");

        assertThat(rows).hasSize(5);
        for (int i = 0; i < 5; i++) {
            String score = "+I[" + (i + 1) * 10 + ", ";
            assertThat(rows.get(i))
                    .isIn(FIRST_ROWS.stream().skip(i).map(result -> score + result).toList());
        }
    }
}
