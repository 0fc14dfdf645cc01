package dev.udfkit.benchmarks.jobs;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Connects the benchmark to both ends of a job in the same JVM. */
final class Wire implements AutoCloseable {
    private static final Map<UUID, Wire> OPEN = new ConcurrentHashMap<>();

    /** How many rows to send next. */
    final BlockingQueue<Long> rounds = new LinkedBlockingQueue<>();

    /** The keys of the markers that have come out of the job. */
    final BlockingQueue<Long> markers = new LinkedBlockingQueue<>();

    final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    /** A hash of the group's whole changelog. */
    final AtomicLong checksum = new AtomicLong();

    /** The group's latest result. */
    final AtomicReference<@Nullable Object> last = new AtomicReference<>();

    private final UUID id = UUID.randomUUID();

    Wire() {
        OPEN.put(id, this);
    }

    /** The key of the marker that follows the given number of rows. */
    static long markerAfter(long rows, Mode mode) {
        return -((rows + mode.smallestRound - 1) / mode.smallestRound);
    }

    FlatMapFunction<Long, Row> source(Load load, long start, Mode mode) {
        return new Source(id, load, start, mode);
    }

    FlatMapFunction<Row, Long> sink() {
        return new Sink(id);
    }

    @Override
    public void close() {
        OPEN.remove(id);
    }

    private abstract static class End<IN, OUT> implements FlatMapFunction<IN, OUT> {
        private final UUID id;
        private transient @Nullable Wire wire;

        End(UUID id) {
            this.id = id;
        }

        Wire wire() {
            if (wire == null) {
                wire = Objects.requireNonNull(OPEN.get(id));
                wire.threads.add(Thread.currentThread());
            }
            return wire;
        }
    }

    private static final class Source extends End<Long, Row> {
        private final Load load;
        private final long start;
        private final Mode mode;
        private long sent;

        Source(UUID id, Load load, long start, Mode mode) {
            super(id);
            this.load = load;
            this.start = start;
            this.mode = mode;
        }

        @Override
        public void flatMap(Long tick, Collector<Row> out) throws InterruptedException {
            // Returning now and then lets the task take a savepoint.
            Long rows = wire().rounds.poll(50, TimeUnit.MILLISECONDS);
            if (rows == null) {
                return;
            }
            long interval = mode.markerInterval == 0 ? rows : mode.markerInterval;
            for (long end = sent + rows; sent < end; ) {
                for (long i = 0; i < interval; i++) {
                    out.collect(load.row(start + sent++));
                }
                out.collect(load.marker(markerAfter(sent, mode) - start));
            }
        }
    }

    private static final class Sink extends End<Row, Long> {
        Sink(UUID id) {
            super(id);
        }

        @Override
        public void flatMap(Row row, Collector<Long> none) {
            long key = row.<Long>getFieldAs(0);
            if (key == Load.GROUP) {
                wire().last.setRelease(row.getField(1));
                AtomicLong checksum = wire().checksum;
                checksum.setRelease(
                        31 * checksum.getPlain()
                                + row.getKind().toByteValue()
                                + Objects.hashCode(row.getField(1)));
            } else {
                wire().markers.add(key);
            }
        }
    }
}
