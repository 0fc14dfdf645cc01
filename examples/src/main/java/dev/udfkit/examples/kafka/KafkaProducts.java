package dev.udfkit.examples.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.examples.runner.BadInputException;
import dev.udfkit.examples.runner.Report;
import dev.udfkit.examples.runner.Script;
import dev.udfkit.examples.runner.Session;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.flink.types.Row;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Runs {@code kafka-products.sql}, on a broker of its own or on the user's. */
public final class KafkaProducts {
    private KafkaProducts() {}

    /** Takes {@code --bootstrap-server HOST:PORT}, or nothing for an embedded broker. */
    public static void run(List<String> arguments, Report report) throws Exception {
        if (arguments.isEmpty()) {
            try (EmbeddedBroker broker = new EmbeddedBroker()) {
                runOnSamples(broker.address(), report);
            }
        } else if (arguments.size() == 2 && arguments.get(0).equals("--bootstrap-server")) {
            runUntilStopped(arguments.get(1), report);
        } else {
            throw new BadInputException(
                    "Usage: examples/run kafka-products [--bootstrap-server HOST:PORT]");
        }
    }

    static Script script(String broker) throws IOException {
        return Script.of("kafka-products").replacing("localhost:9092", broker);
    }

    private static void runOnSamples(String broker, Report report) throws Exception {
        Topics topics = new Topics(broker);
        topics.create();
        topics.send(samples());
        try (Session session = new Session(report)) {
            // The end of the topic closes every window and ends the job.
            session.run(script(broker).replacing("unbounded", "latest-offset"));
            report.text("\n-- The print sink:");
            session.insertResult().get();
        }

        report.text("\n-- The topic " + Topics.COUNTS + ":");
        report.changelog(
                List.of("key", "value"),
                topics.read(Topics.COUNTS).stream()
                        .map(count -> Row.of(text(count.key()), text(count.value())))
                        .iterator());
        report.text("\n-- The topic " + Topics.DEAD_LETTERS + ":");
        report.changelog(
                List.of("value", "cause"),
                topics.read(Topics.DEAD_LETTERS).stream()
                        .map(letter -> Row.of(text(letter.value()), header(letter, "cause")))
                        .iterator());
    }

    private static void runUntilStopped(String broker, Report report) throws Exception {
        try {
            new Topics(broker).create();
        } catch (ExecutionException | KafkaException e) {
            throw new BadInputException(
                    "Cannot set up the topics on '"
                            + broker
                            + "'. Give the HOST:PORT of a running broker's plaintext listener.\n"
                            + (e.getCause() == null ? e : e.getCause()),
                    e);
        }
        try (Session session = new Session(report)) {
            session.run(script(broker));
            report.text("\n-- Reading " + Topics.EVENTS + " on " + broker + " until Ctrl-C.");
            session.insertResult().get();
        }
    }

    private static List<ProducerRecord<byte[], byte[]>> samples() throws IOException {
        try (InputStream in =
                requireNonNull(
                        KafkaProducts.class.getResourceAsStream("/data/product-events.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> event(0, line.getBytes(UTF_8)))
                    .collect(toList());
        }
    }

    static ProducerRecord<byte[], byte[]> event(int partition, byte @Nullable [] message) {
        return new ProducerRecord<>(Topics.EVENTS, partition, null, message);
    }

    static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        return text(record.headers().lastHeader(name).value());
    }

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }
}
