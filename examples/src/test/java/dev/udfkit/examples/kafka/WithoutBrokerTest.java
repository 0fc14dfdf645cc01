package dev.udfkit.examples.kafka;

import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.QueryAssert;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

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
}
