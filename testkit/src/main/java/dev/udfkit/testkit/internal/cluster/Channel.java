package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.types.RowKind;

/**
 * What a test and its job's tasks share. They run in one JVM, so the tasks carry only the id and
 * look the rest up.
 */
public final class Channel {
    private static final Map<String, Channel> OPEN = new ConcurrentHashMap<>();

    public final AtomicLong retractions = new AtomicLong();

    /** Merges in which both sides had seen rows. Any others would prove little. */
    public final AtomicLong merges = new AtomicLong();

    /** The number of the step that was last handed to the function, or -1. */
    public final AtomicInteger lastStep = new AtomicInteger(-1);

    public final Metrics metrics = new Metrics();

    final String id = "udfkit-" + UUID.randomUUID();
    final Map<String, Script> scripts = new ConcurrentHashMap<>();
    final Map<String, List<Struct>> tables = new ConcurrentHashMap<>();
    final Gate gate = new Gate();
    final AtomicBoolean crashed = new AtomicBoolean();

    /**
     * How often a source has gone on from the middle of its script, which only saved state can make
     * it do.
     */
    final AtomicLong restores = new AtomicLong();

    /** One for each sink's subtask, which completes it at the last watermark. */
    final Queue<CompletableFuture<Void>> drains = new ConcurrentLinkedQueue<>();

    /** By the subtask of each operator. Only {@link StateTap} fills it, and reads the clock. */
    final Map<String, KeyedState<?>> keyedState = new ConcurrentHashMap<>();

    final AtomicLong ttlClock = new AtomicLong(System.currentTimeMillis());

    private volatile CompletableFuture<Void> restore = new CompletableFuture<>();
    private final Map<String, Queue<Step>> outputs = new ConcurrentHashMap<>();

    private Channel() {}

    static Channel open() {
        Channel channel = new Channel();
        OPEN.put(channel.id, channel);
        return channel;
    }

    public static Channel of(String id) {
        return find(id).orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "The test that started this job has ended."));
    }

    static Optional<Channel> find(String id) {
        return Optional.ofNullable(OPEN.get(id));
    }

    public String id() {
        return id;
    }

    public void emit(String output, RowKind kind, Struct row) {
        outputs.computeIfAbsent(output, name -> new ConcurrentLinkedQueue<>())
                .add(new Step(kind, row, 0));
    }

    /** The changelog that has reached an output, in order of arrival. */
    public List<Step> rows(String output) {
        return List.copyOf(outputs.getOrDefault(output, new ArrayDeque<>()));
    }

    Script script(String name) {
        return requireNonNull(scripts.get(name), name);
    }

    List<Struct> stored(String name) {
        return requireNonNull(tables.get(name), name);
    }

    CompletableFuture<Void> nextRestore() {
        restore = new CompletableFuture<>();
        return restore;
    }

    void noteRestore() {
        restores.incrementAndGet();
        restore.complete(null);
    }

    void close() {
        OPEN.remove(id);
    }
}
