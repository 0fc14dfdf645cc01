package dev.udfkit.examples.strings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.examples.RecordedReport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StringsExampleTest {
    private static RecordedReport report;

    @BeforeAll
    static void run() throws Exception {
        report = RecordedReport.of("strings");
    }

    @Test
    void countsCharactersLikeTheBuiltIn() {
        assertThat(report.after("Beside CHAR_LENGTH"))
                .containsExactly(
                        "+I[hello, 5, 5]", "+I[牛奶, 2, 2]", "+I[😀, 1, 1]", "+I[null, null, null]");
    }

    @Test
    void crossJoinDropsALineWithoutFields() {
        assertThat(String.join(" ", report.after("CROSS JOIN")))
                .isEqualTo("+I[a|b, a] +I[a|b, b] +I[x||, x] +I[x||, ] +I[x||, ]");
    }

    @Test
    void leftJoinKeepsIt() {
        assertThat(String.join(" ", report.after("LEFT JOIN")))
                .isEqualTo("+I[a|b, a] +I[a|b, b] +I[x||, x] +I[x||, ] +I[x||, ] +I[null, null]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tuple", "row"})
    void givesSeveralColumns(String type) {
        assertThat(String.join(" ", report.after("Columns from a " + type)))
                .isEqualTo("+I[a, 1, 2] +I[b, 2, 2] +I[x, 1, 3] +I[, 2, 3] +I[, 3, 3]");
    }

    @Test
    void jobParameterReachesOpen() {
        // The compressed size depends on the JDK's zlib, so only its two digits are pinned.
        assertThat(report.after("Without the job parameter").get(1))
                .matches("\\+I\\[1000, \\d\\d]");
        assertThat(report.after("With the job parameter"))
                .containsExactly("+I[10, 21]", "+I[1000, 1011]");
    }
}
