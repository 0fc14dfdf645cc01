package dev.udfkit.examples.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;

class PrintedReportTest {
    @Test
    void alignsColumnsAsATerminalShowsThem() {
        assertThat(
                        print(
                                Stream.of(
                                        Row.of("牛奶", Row.of(1.5, null)),
                                        Row.ofKind(
                                                RowKind.DELETE,
                                                "",
                                                LocalDateTime.of(2024, 1, 1, 0, 0)))))
                .containsExactly(
                        "",
                        "    op  a     b",
                        "    +I  牛奶  (1.5, NULL)",
                        "    -D  ''    2024-01-01 00:00:00");
    }

    @Test
    void printsEveryRowOfALongChangelog() {
        assertThat(print(IntStream.range(0, 2001).mapToObj(i -> Row.of(i, i))))
                .filteredOn(line -> line.contains("+I"))
                .hasSize(2001)
                .doesNotHaveDuplicates();
    }

    private static List<String> print(Stream<Row> rows) {
        var printed = new ByteArrayOutputStream();
        new PrintedReport(new PrintStream(printed, true, UTF_8))
                .changelog(List.of("a", "b"), rows.iterator());
        return printed.toString(UTF_8).lines().toList();
    }
}
