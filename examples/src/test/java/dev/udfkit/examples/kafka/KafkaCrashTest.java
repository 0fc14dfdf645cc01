package dev.udfkit.examples.kafka;

import static dev.udfkit.examples.kafka.KafkaProducts.header;
import static dev.udfkit.examples.kafka.Messages.json;
import static dev.udfkit.examples.kafka.Pipeline.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.examples.kafka.Messages.Bad;
import dev.udfkit.examples.kafka.Pipeline.Count;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.flink.types.Row;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** 100,000 messages, 1% of them bad, and a crash after a checkpoint. */
@Tag("slow")
public class KafkaCrashTest {
    private static final int MESSAGES = 100_000;
    private static final int BEFORE_CHECKPOINT = 40_000;
    private static final int CRASH_AT = 80_001;
    private static final int PRODUCTS = 20;

    @RegisterExtension final PrintSink printSink = new PrintSink();

    private final List<ProducerRecord<byte[], byte[]>> messages = new ArrayList<>();
    private final Map<String, Bad> badByPosition = new HashMap<>();
    private final Map<Count, Long> eventsByWindow = new HashMap<>();

    @Test
    @Timeout(600)
    void countsStayExactAndNoBadMessageIsLost() throws Exception {
        generateMessages();
        try (Pipeline pipeline = new Pipeline();
                Admin admin = pipeline.topics.admin()) {
            pipeline.topics.send(messages.subList(0, BEFORE_CHECKPOINT));
            // However slow this machine, no partition may pass for idle between the two halves.
            pipeline.start(
                    script ->
                            script.replacing("20 s", "1 h")
                                    .replacing(
                                            ParseProduct.class.getName(),
                                            CrashesOnce.class.getName()));
            pipeline.await("a checkpoint", () -> checkpointed(admin) == BEFORE_CHECKPOINT);

            pipeline.topics.send(messages.subList(BEFORE_CHECKPOINT, MESSAGES));
            for (int partition = 0; partition < Topics.PARTITIONS; partition++) {
                pipeline.topics.send(
                        List.of(event(partition, json(0, 0, "closes all", 9_000_000))));
            }
            pipeline.await("all counts", () -> pipeline.counts().size() >= eventsByWindow.size());
            pipeline.await("all dead letters", () -> pipeline.deadLetters().size() >= 1000);

            assertThat(CrashesOnce.CRASHED).isTrue();
            assertThat(CrashesOnce.READS.get(CRASH_AT))
                    .as("reads of a message that was replayed, against one that was restored")
                    .isGreaterThan(CrashesOnce.READS.get(1));
            assertThat(pipeline.counts()).containsExactlyInAnyOrderElementsOf(expectedCounts());
            assertThat(printSink.rows().stream().distinct()).hasSize(eventsByWindow.size());
            assertEachBadMessageIsThereOnce(pipeline);
        }
    }

    /** One every 10 ms, out of order by less than the 2 s that the watermark waits. */
    private void generateMessages() {
        Random random = new Random(7);
        for (int id = 0; id < MESSAGES; id++) {
            int partition = id % Topics.PARTITIONS;
            if (id % 100 == 50) {
                Bad bad = Messages.BAD.get(id / 100 % Messages.BAD.size());
                badByPosition.put(partition + "@" + id / Topics.PARTITIONS, bad);
                messages.add(KafkaProducts.event(partition, bad.bytes()));
                continue;
            }
            int product = random.nextInt(PRODUCTS);
            long millis = id * 10L + random.nextInt(1900);
            messages.add(event(partition, json(id, product, "product " + product, millis)));
            for (int hop = 1; hop <= 4; hop++) {
                long end = (millis / 30_000 + hop) * 30;
                eventsByWindow.merge(
                        new Count(end, product, "product " + product, 0), 1L, Long::sum);
            }
        }
    }

    private List<Count> expectedCounts() {
        List<Count> counts = new ArrayList<>();
        eventsByWindow.forEach(
                (key, events) ->
                        counts.add(
                                new Count(key.windowEnd(), key.prodId(), key.prodName(), events)));
        return counts;
    }

    private void assertEachBadMessageIsThereOnce(Pipeline pipeline) {
        assertThat(badByPosition).hasSize(1000);
        for (var letter : pipeline.deadLetters()) {
            String position = header(letter, "partition") + "@" + header(letter, "offset");
            Bad bad = badByPosition.remove(position);
            assertThat(bad).as("a bad message at %s, not seen before", position).isNotNull();
            assertThat(letter.value()).isEqualTo(bad.bytes());
            assertThat(header(letter, "cause")).startsWith(bad.cause());
        }
        assertThat(badByPosition).isEmpty();
    }

    /** The source reports its offsets to Kafka when a checkpoint is complete. */
    private static long checkpointed(Admin admin) throws Exception {
        return admin
                .listConsumerGroupOffsets("kafka-products")
                .partitionsToOffsetAndMetadata()
                .get()
                .values()
                .stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    /** Stands in for the parser, and fails the job the first time it meets one message. */
    public static class CrashesOnce extends ParseProduct {
        static final AtomicBoolean CRASHED = new AtomicBoolean();
        static final AtomicIntegerArray READS = new AtomicIntegerArray(MESSAGES);

        @Override
        protected List<Row> parse(byte[] message) throws BadMessageException {
            List<Row> rows = super.parse(message);
            int id = rows.get(0).<Long>getFieldAs(0).intValue();
            READS.incrementAndGet(id);
            if (id == CRASH_AT && !CRASHED.getAndSet(true)) {
                // An exception would count as a bad message.
                throw new AssertionError("The crash that this test asks for.");
            }
            return rows;
        }
    }
}
