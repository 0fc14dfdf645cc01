package dev.udfkit.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.examples.runner.BadInputException;
import dev.udfkit.examples.runner.PrintedReport;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaxPriceExampleTest {
    @Test
    void printsEachQueryAndItsChangelog() throws Exception {
        var printed = new ByteArrayOutputStream();

        Main.run("max-price", List.of(), new PrintedReport(new PrintStream(printed, true, UTF_8)));

        assertThat(printed.toString(UTF_8))
                .isEqualToNormalizingNewlines(
                        Files.readString(Path.of("src/test/resources/max-price.txt")));
    }

    @Test
    void refusesAnArgument() {
        assertThatThrownBy(() -> RecordedReport.of("max-price", "prices.csv"))
                .isInstanceOf(BadInputException.class)
                .hasMessage("Usage: examples/run max-price");
    }
}
