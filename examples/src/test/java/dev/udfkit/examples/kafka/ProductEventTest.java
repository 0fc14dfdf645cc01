package dev.udfkit.examples.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.apache.flink.types.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProductEventTest {
    static List<String> goodMessages() {
        String plain = Messages.json(1, 100, "latte", 5000);
        return List.of(
                plain,
                "\uFEFF" + plain + "\r\n",
                """
                { "updatedAt": 1704067205001, "prodName": "l\\u0061tte", "größe": {"id": 9},
                  "createdAt": 1704067205000, "prodId": 100, "id": 1 }
                """,
                Messages.nested(plain, ProductEvent.MAX_DEPTH),
                Messages.padded(plain, ProductEvent.MAX_BYTES));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("goodMessages")
    void readsFiveColumnsWhateverElseThereIs(String message) throws Exception {
        Instant created = Instant.parse("2024-01-01T00:00:05Z");

        assertThat(new ParseProduct().parse(message.getBytes(UTF_8)))
                .containsExactly(Row.of(1L, 100L, "latte", created, created.plusMillis(1)));
    }

    static List<Messages.Bad> badMessages() {
        return Messages.BAD;
    }

    @ParameterizedTest
    @MethodSource("badMessages")
    void namesTheCause(Messages.Bad message) {
        assertThatThrownBy(() -> ProductEvent.parse(message.bytes()))
                .isInstanceOf(BadMessageException.class)
                .hasMessageStartingWith(message.cause());
    }
}
