package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.Flink;
import dev.udfkit.sdk.tally.Constant;
import dev.udfkit.sdk.tally.Frequencies;
import dev.udfkit.sdk.tally.Ordered;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;

/** A running aggregation over the table {@code t(v BIGINT)}, which a test changes step by step. */
public final class LiveQuery implements AutoCloseable {
    public static final long FIRST_PROBE = 1L << 40;

    /** Beyond the jobs that have written the checked-in savepoints, whose probes those hold. */
    private static final AtomicLong JOBS = new AtomicLong(100);

    private static final BlockingQueue<List<Row>> INPUT = new LinkedBlockingQueue<>();
    private static final BlockingQueue<Row> OUTPUT = new LinkedBlockingQueue<>();

    /** All values, while a probe is among them. Otherwise only the median, which reads less. */
    public static class Listed extends OrderedAggregate<Long, List<Long>> {
        @Override
        protected List<Long> compute(OrderedValues<Long> values) {
            return values.largest() >= FIRST_PROBE
                    ? values.ascending().toList()
                    : List.of(values.get(values.size() / 2));
        }
    }

    /** The same for what is carried along with strings. */
    public static class ListedByText extends BinaryOrderedAggregate<String, Long, List<Long>> {
        @Override
        protected List<Long> compute(OrderedValues<Map.Entry<String, Long>> rows) {
            return rows.ascending()
                    .map(Map.Entry::getValue)
                    .filter(value -> value < FIRST_PROBE)
                    .toList();
        }
    }

    /** The same from one of two tallies, which share their pages. A literal picks it. */
    public static class ListedTally extends TallyAggregate<List<Long>> {
        private final Ordered<Long> ordered = declare().ordered("ordered", Long.class);
        private final Frequencies<Long> counted = declare().frequencies("counted", Long.class);
        private final Constant<String> source = declare().constant("source", String.class);

        public void accumulate(Tallies group, Long value, String listed) {
            ordered.add(group, value);
            counted.add(group, value);
            source.set(group, listed);
        }

        @Override
        protected List<Long> getValue(Tallies group) {
            OrderedValues<Long> values = ordered.get(group);
            if (values.isEmpty() || values.largest() < FIRST_PROBE) {
                return Stream.ofNullable(counted.mostFrequent(group)).toList();
            }
            return switch (String.valueOf(source.get(group))) {
                case "ordered" -> values.ascending().toList();
                case "counted" ->
                        counted.byFrequency(group)
                                .flatMap(e -> Stream.generate(e::getKey).limit(e.getValue()))
                                .sorted()
                                .toList();
                default -> throw new AssertionError("The constant is lost.");
            };
        }
    }

    private final JobClient client;
    private final CompletableFuture<JobExecutionResult> end;
    private final List<Row> pending = new ArrayList<>();
    private long probe;

    /** The first column must list the values, as {@code Listed(v)} does. */
    public LiveQuery(String columns, Map<String, String> options) throws Exception {
        this(columns, options, Map.of());
    }

    /** With further functions by name, each of which gives a list of numbers. */
    public LiveQuery(
            String columns,
            Map<String, String> options,
            Map<String, Class<? extends UserDefinedFunction>> functions)
            throws Exception {
        // A savepoint holds the last probe of the job that wrote it.
        probe = JOBS.incrementAndGet() * FIRST_PROBE;
        INPUT.clear();
        OUTPUT.clear();
        StreamExecutionEnvironment streams = Flink.streams(options);
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
        tables.createTemporarySystemFunction("Listed", Listed.class);
        tables.createTemporarySystemFunction("ListedByText", ListedByText.class);
        tables.createTemporarySystemFunction("ListedTally", ListedTally.class);
        functions.forEach(tables::createTemporarySystemFunction);
        DataStream<Row> changes =
                streams.fromSequence(0, Long.MAX_VALUE)
                        .flatMap(LiveQuery::feed, Types.ROW_NAMED(new String[] {"v"}, Types.LONG));
        tables.createTemporaryView("t", tables.fromChangelogStream(changes));
        DataStream<Row> results =
                tables.toChangelogStream(tables.sqlQuery("SELECT " + columns + " FROM t"));
        results.map(row -> OUTPUT.add(row));
        results.getTransformation().getTransitivePredecessors().stream()
                .filter(step -> step.getName().startsWith("GroupAggregate"))
                .forEach(step -> step.setUid("aggregate"));
        client = streams.executeAsync();
        end = client.getJobExecutionResult();
    }

    public LiveQuery insert(long... values) {
        return change(RowKind.INSERT, values);
    }

    public LiveQuery delete(long... values) {
        return change(RowKind.DELETE, values);
    }

    /** Sends the changes so far, and returns each column's list after them. */
    public List<List<Long>> results() throws Exception {
        insert(++probe);
        INPUT.add(List.copyOf(pending));
        pending.clear();
        Long[] listed;
        Row row;
        do {
            row = next();
            listed = row.getFieldAs(0);
        } while (listed == null || !List.of(listed).contains(probe));
        // Sent with the next changes, by when its page may have expired like any other.
        delete(probe);
        Row found = row;
        return IntStream.range(0, row.getArity())
                .mapToObj(
                        column ->
                                Stream.of(found.<Long[]>getFieldAs(column))
                                        .filter(value -> value < FIRST_PROBE)
                                        .toList())
                .toList();
    }

    public Path savepoint(Path directory) throws Exception {
        return Path.of(
                URI.create(
                        client.triggerSavepoint(
                                        directory.toUri().toString(), SavepointFormatType.CANONICAL)
                                .get()));
    }

    @Override
    public void close() {
        if (!end.isDone()) {
            client.cancel().join();
            end.exceptionally(cancelled -> null).join();
        }
    }

    private LiveQuery change(RowKind kind, long... values) {
        LongStream.of(values).forEach(value -> pending.add(Row.ofKind(kind, value)));
        return this;
    }

    private Row next() throws Exception {
        for (int second = 0; second < 120; second++) {
            Row row = OUTPUT.poll(1, TimeUnit.SECONDS);
            if (row != null) {
                return row;
            }
            if (end.isDone()) {
                throw new AssertionError("The job has ended: " + end.get());
            }
        }
        throw new AssertionError("The probe never came out of the job.");
    }

    /** Returns now and then, so that timers fire and savepoints are taken. */
    private static void feed(Long tick, Collector<Row> out) throws InterruptedException {
        List<Row> rows = INPUT.poll(10, TimeUnit.MILLISECONDS);
        if (rows != null) {
            rows.forEach(out::collect);
        }
    }
}
