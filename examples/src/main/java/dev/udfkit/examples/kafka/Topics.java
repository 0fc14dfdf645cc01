package dev.udfkit.examples.kafka;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The three topics of {@code kafka-products.sql} on one broker. */
final class Topics {
    static final String EVENTS = "product-events";
    static final String COUNTS = "product-counts";
    static final String DEAD_LETTERS = "product-dead-letters";
    static final int PARTITIONS = 3;

    /** The limit that the script gives the producer of dead letters. */
    private static final String DEAD_LETTER_BYTES = "67108864";

    private final String broker;

    Topics(String broker) {
        this.broker = broker;
    }

    /** Creates those that are missing, and leaves the others as they are. */
    void create() throws ExecutionException, InterruptedException {
        try (Admin admin = admin()) {
            Set<String> existing = admin.listTopics().names().get();
            List<NewTopic> topics = new ArrayList<>();
            topics.add(topic(EVENTS));
            topics.add(topic(COUNTS));
            topics.add(topic(DEAD_LETTERS).configs(Map.of("max.message.bytes", DEAD_LETTER_BYTES)));
            topics.removeIf(topic -> existing.contains(topic.name()));
            admin.createTopics(topics).all().get();
        }
    }

    Admin admin() {
        return Admin.create(
                Map.of(
                        "bootstrap.servers", broker,
                        "request.timeout.ms", 15_000,
                        "default.api.timeout.ms", 15_000));
    }

    /** Returns once the broker has all the records. */
    void send(List<ProducerRecord<byte[], byte[]>> records)
            throws ExecutionException, InterruptedException {
        // A topic that was just created may refuse the first batch. If it then took the second, the
        // first would be out of sequence for good. So batches go one at a time.
        try (Producer<byte[], byte[]> producer =
                new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                broker,
                                "max.in.flight.requests.per.connection",
                                1),
                        new ByteArraySerializer(),
                        new ByteArraySerializer())) {
            List<Future<RecordMetadata>> sent =
                    records.stream().map(producer::send).collect(toList());
            for (Future<RecordMetadata> record : sent) {
                record.get();
            }
        }
    }

    /** Everything that has been committed to a topic so far. */
    List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(
                        Map.of(
                                "bootstrap.servers",
                                broker,
                                "auto.offset.reset",
                                "earliest",
                                "isolation.level",
                                "read_committed",
                                "fetch.max.wait.ms",
                                10),
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer())) {
            List<TopicPartition> partitions =
                    consumer.partitionsFor(topic).stream()
                            .map(partition -> new TopicPartition(topic, partition.partition()))
                            .collect(toList());
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
            while (ends.entrySet().stream()
                    .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        }
    }

    private static NewTopic topic(String name) {
        return new NewTopic(name, Optional.of(PARTITIONS), Optional.empty());
    }
}
