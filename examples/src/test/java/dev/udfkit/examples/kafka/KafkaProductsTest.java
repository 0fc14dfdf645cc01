package dev.udfkit.examples.kafka;

import static dev.udfkit.examples.kafka.KafkaProducts.header;
import static dev.udfkit.examples.kafka.Messages.json;
import static dev.udfkit.examples.kafka.Pipeline.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.examples.RecordedReport;
import dev.udfkit.examples.kafka.Messages.Bad;
import dev.udfkit.examples.kafka.Pipeline.Count;
import dev.udfkit.examples.runner.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(300)
class KafkaProductsTest {
    @RegisterExtension final PrintSink printSink = new PrintSink();

    @Test
    void countsTheSamplesInAnyTimeZoneAndLocale() throws Exception {
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault();
        RecordedReport report;
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
            Locale.setDefault(Locale.GERMANY);
            report = RecordedReport.of("kafka-products");
        } finally {
            TimeZone.setDefault(zone);
            Locale.setDefault(locale);
        }

        assertThat(printSink.rows())
                .containsExactlyInAnyOrder(
                        "+I[2023-12-31T23:58:30, 2024-01-01T00:00:30, 100, latte, 1]",
                        "+I[2023-12-31T23:59, 2024-01-01T00:01, 100, latte, 2]",
                        "+I[2023-12-31T23:59, 2024-01-01T00:01, 200, mocha, 1]",
                        "+I[2023-12-31T23:59:30, 2024-01-01T00:01:30, 100, latte, 2]",
                        "+I[2023-12-31T23:59:30, 2024-01-01T00:01:30, 200, mocha, 1]",
                        "+I[2024-01-01T00:00, 2024-01-01T00:02, 100, latte, 2]",
                        "+I[2024-01-01T00:00, 2024-01-01T00:02, 200, mocha, 1]",
                        "+I[2024-01-01T00:00:30, 2024-01-01T00:02:30, 100, latte, 1]",
                        "+I[2024-01-01T00:00:30, 2024-01-01T00:02:30, 200, mocha, 1]");
        assertThat(report.after("The topic product-counts"))
                .hasSize(9)
                .contains(
                        "+I[{\"prodId\":100}, {\"window_start\":\"2023-12-31 23:58:30\","
                                + "\"window_end\":\"2024-01-01 00:00:30\","
                                + "\"prodId\":100,\"prodName\":\"latte\",\"events\":1}]");
        assertThat(report.after("The topic product-dead-letters")).hasSize(3);
    }

    @Test
    void badMessagesAndIdlePartitionsChangeNoCount() throws Exception {
        List<Bad> bad = new ArrayList<>(Messages.BAD);
        // Compression lets a message far past the topic's limit in.
        bad.add(Bad.of(" ".repeat(5_000_000), "too large"));
        try (Pipeline pipeline = new Pipeline()) {
            sendCompressed(pipeline, bad);
            pipeline.start(script -> script.replacing("20 s", "1 s"));
            pipeline.await("dead letters", () -> pipeline.deadLetters().size() >= bad.size());

            // The other two partitions stay empty. The watermark ends at 00:02:29.999.
            pipeline.topics.send(
                    List.of(
                            event(0, json(1, 100, "牛奶", 5_000)),
                            event(0, json(2, 200, "mocha", 151_999))));
            pipeline.await("four windows", () -> pipeline.counts().size() >= 4);

            // That has just closed the first window of one of these, and none of the other's.
            bad.add(Bad.of(json(3, 300, "late", 149_999), "late"));
            pipeline.topics.send(
                    List.of(
                            KafkaProducts.event(0, bad.get(bad.size() - 1).bytes()),
                            event(0, json(4, 200, "mocha", 150_000)),
                            event(0, json(5, 400, "closes a window", 182_000))));
            pipeline.await("the fifth window", () -> pipeline.counts().size() >= 6);
            pipeline.await("the late message", () -> pipeline.deadLetters().size() >= bad.size());

            assertThat(pipeline.counts())
                    .containsExactlyInAnyOrder(
                            new Count(30, 100, "牛奶", 1),
                            new Count(60, 100, "牛奶", 1),
                            new Count(90, 100, "牛奶", 1),
                            new Count(120, 100, "牛奶", 1),
                            new Count(180, 200, "mocha", 2),
                            new Count(180, 300, "late", 1));
            assertThat(pipeline.deadLetters())
                    .zipSatisfy(
                            bad,
                            (letter, message) -> {
                                assertThat(header(letter, "cause")).startsWith(message.cause());
                                assertThat(letter.value()).isEqualTo(message.bytes());
                            });
        }
    }

    @Test
    void readsTheBrokerGivenAndWritesNoSampleToIt() throws Exception {
        try (Pipeline pipeline = new Pipeline()) {
            for (int partition = 0; partition < Topics.PARTITIONS; partition++) {
                pipeline.topics.send(
                        List.of(
                                event(partition, json(1, 7, "chai", 0)),
                                event(partition, json(2, 7, "chai", 32_000))));
            }
            var example =
                    new FutureTask<>(
                            () ->
                                    RecordedReport.of(
                                            "kafka-products",
                                            "--bootstrap-server",
                                            pipeline.address()));
            Thread thread = new Thread(example);
            thread.start();
            try {
                while (printSink.rows().isEmpty() && !example.isDone()) {
                    Thread.sleep(100);
                }
            } finally {
                thread.interrupt();
                thread.join();
            }

            assertThatThrownBy(example::get).hasCauseInstanceOf(InterruptedException.class);
            assertThat(printSink.rows())
                    .containsExactly("+I[2023-12-31T23:58:30, 2024-01-01T00:00:30, 7, chai, 3]");
            assertThat(pipeline.topics.read(Topics.EVENTS)).hasSize(6);
        }
    }

    @Test
    void refusesABrokerWithoutAPort() {
        assertThatThrownBy(() -> RecordedReport.of("kafka-products", "--bootstrap-server", "x"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("HOST:PORT");
    }

    private static void sendCompressed(Pipeline pipeline, List<Bad> messages) throws Exception {
        Map<String, Object> settings =
                Map.of(
                        "bootstrap.servers",
                        pipeline.address(),
                        "compression.type",
                        "gzip",
                        "max.request.size",
                        10_000_000);
        try (var producer =
                new KafkaProducer<>(
                        settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (Bad message : messages) {
                producer.send(KafkaProducts.event(0, message.bytes())).get();
            }
        }
    }
}
