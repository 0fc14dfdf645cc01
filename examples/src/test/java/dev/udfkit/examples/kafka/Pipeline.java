package dev.udfkit.examples.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.udfkit.examples.RecordedReport;
import dev.udfkit.examples.runner.Script;
import dev.udfkit.examples.runner.Session;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The example's script, running on an embedded broker until it is closed. */
final class Pipeline implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final EmbeddedBroker broker = new EmbeddedBroker();
    private final Session session = new Session(new RecordedReport());

    final Topics topics = new Topics(broker.address());

    /** A row of the counts topic. The window's end is in seconds after {@link Messages#START}. */
    record Count(long windowEnd, long prodId, String prodName, long events) {}

    Pipeline() throws Exception {
        topics.create();
    }

    static ProducerRecord<byte[], byte[]> event(int partition, String json) {
        return KafkaProducts.event(partition, json.getBytes(UTF_8));
    }

    String address() {
        return broker.address();
    }

    /** The Kafka sinks commit at checkpoints, so these come more often than in the script. */
    void start(UnaryOperator<Script> changes) throws Exception {
        session.run(changes.apply(KafkaProducts.script(address()).replacing("5 s", "500 ms")));
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        var job = session.insertResult();
        while (!condition.call()) {
            if (job.isDone()) {
                fail("The job ended before " + what + ": " + job.get());
            }
            if (System.nanoTime() - deadline > 0) {
                fail("Gave up waiting for " + what);
            }
            Thread.sleep(300);
        }
    }

    List<Count> counts() throws IOException {
        List<Count> counts = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : topics.read(Topics.COUNTS)) {
            JsonNode row = JSON.readTree(record.value());
            LocalDateTime end =
                    LocalDateTime.parse(row.get("window_end").asText().replace(' ', 'T'));
            counts.add(
                    new Count(
                            end.toEpochSecond(ZoneOffset.UTC) - Messages.START / 1000,
                            row.get("prodId").asLong(),
                            row.get("prodName").asText(),
                            row.get("events").asLong()));
        }
        return counts;
    }

    /** In the order of their offsets in the source topic. */
    List<ConsumerRecord<byte[], byte[]>> deadLetters() {
        return topics.read(Topics.DEAD_LETTERS).stream()
                .sorted(comparing(letter -> Long.valueOf(KafkaProducts.header(letter, "offset"))))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (broker) {
            session.close();
        }
    }
}
