package dev.udfkit.examples.sensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.examples.RecordedReport;
import dev.udfkit.examples.runner.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SensorExampleTest {
    @Test
    void averagesTheBundledFile() throws Exception {
        RecordedReport report = RecordedReport.of("sensor-average");

        assertThat(report.after("The Table API gives"))
                .containsExactly(
                        "+I[sensor_1, 35.8]",
                        "+I[sensor_6, 15.4]",
                        "+I[sensor_7, 6.7]",
                        "+I[sensor_10, 38.1]",
                        "-U[sensor_1, 35.8]",
                        "+U[sensor_1, 33.9]",
                        "-U[sensor_1, 33.9]",
                        "+U[sensor_1, 34.666666666666664]");
        // The same rows, each with its average twice: the function's, then AVG's.
        assertThat(report.after("Beside AVG"))
                .isEqualTo(
                        report.after("The Table API gives").stream()
                                .map(row -> row.replaceFirst("(, .*)]", "$1$1]"))
                                .toList());
        assertThat(report.after("With the latest timestamp"))
                .endsWith("+U[sensor_1, +I[34.666666666666664, 1547718208]]");
        assertThat(report.after("The Table API flattens"))
                .endsWith("+U[sensor_1, 34.666666666666664, 1547718208]");
    }

    @Test
    void averagesTheFileGiven(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("_it's my file.csv");
        Files.writeString(
                file,
                "\uFEFFid, ts, temperature\r\n\"#屋根, \"\"A\"\"\", 2, -1e-5\r\n\r\nnull, 1, 3");

        assertThat(RecordedReport.of("sensor-average", file.toString()).after("Beside AVG"))
                .containsExactly("+I[#屋根, \"A\", -1.0E-5, -1.0E-5]", "+I[null, 3.0, 3.0]");
    }

    @Test
    void namesAMissingFile(@TempDir Path folder) {
        String file = folder.resolve("absent.csv").toString();

        assertThatThrownBy(() -> RecordedReport.of("sensor-average", file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("Cannot read " + file);
    }
}
