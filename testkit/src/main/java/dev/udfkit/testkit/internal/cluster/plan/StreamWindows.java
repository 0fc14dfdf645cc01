package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.cluster.Channel;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.StreamSubject;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Runs a DataStream aggregate in windows, on the rows that a SQL window would get. */
final class StreamWindows {
    private StreamWindows() {}

    @SuppressWarnings("unchecked") // The types are the function's own type arguments.
    static JobClient submit(
            Job job,
            StreamExecutionEnvironment environment,
            Aggregate aggregate,
            WindowQuery query,
            Script script)
            throws Exception {
        StreamSubject subject = (StreamSubject) aggregate.subject();
        Signature signature = aggregate.signature();
        job.input(environment, new Columns(signature).rowType(), script)
                .keyBy(row -> row.getInt(Columns.KEY_FIELD), Types.INT)
                .window(assigner(query.window()))
                .aggregate(
                        new Observed(
                                (AggregateFunction<@Nullable Object, Object, Object>)
                                        subject.original(),
                                signature.argumentTypes().get(0),
                                job.channel().id()),
                        new Capture(signature.result().dataType(), job.channel().id()),
                        subject.accumulatorType(),
                        subject.resultType(),
                        Types.INT)
                .sinkTo(new DiscardingSink<>());
        return environment.executeAsync();
    }

    private static WindowAssigner<Object, TimeWindow> assigner(Window window) {
        switch (window) {
            case TUMBLE:
                return TumblingEventTimeWindows.of(Duration.ofSeconds(Window.SLICE));
            case HOP:
                return SlidingEventTimeWindows.of(
                        Duration.ofSeconds(Window.SIZE), Duration.ofSeconds(Window.SLICE));
            default:
                return EventTimeSessionWindows.withGap(Duration.ofSeconds(Window.GAP));
        }
    }

    /** Unpacks each row's element for the function, and counts the merges. */
    private static final class Observed implements AggregateFunction<RowData, Object, Object> {
        private final AggregateFunction<@Nullable Object, Object, Object> function;
        private final DataType elementType;
        private final String channelId;
        private transient @Nullable ConvertedType elements;

        Observed(
                AggregateFunction<@Nullable Object, Object, Object> function,
                DataType elementType,
                String channelId) {
            this.function = function;
            this.elementType = elementType;
            this.channelId = channelId;
        }

        @Override
        public Object createAccumulator() {
            return function.createAccumulator();
        }

        @Override
        public Object add(RowData row, Object accumulator) {
            if (elements == null) {
                elements = new ConvertedType(elementType, function.getClass().getClassLoader());
            }
            Channel.of(channelId).lastStep.set(row.getInt(Columns.STEP_FIELD));
            return function.add(
                    elements.fieldToJava(row, Columns.FIRST_ARGUMENT_FIELD), accumulator);
        }

        @Override
        public Object merge(Object first, Object second) {
            Channel.of(channelId).merges.incrementAndGet();
            return function.merge(first, second);
        }

        @Override
        public Object getResult(Object accumulator) {
            return function.getResult(accumulator);
        }
    }

    private static final class Capture
            extends ProcessWindowFunction<Object, Integer, Integer, TimeWindow> {
        private final DataType resultType;
        private final String channelId;
        private transient @Nullable ConvertedType results;

        Capture(DataType resultType, String channelId) {
            this.resultType = resultType;
            this.channelId = channelId;
        }

        @Override
        public void process(
                Integer key, Context context, Iterable<Object> result, Collector<Integer> out) {
            if (results == null) {
                results =
                        new ConvertedType(resultType, getRuntimeContext().getUserCodeClassLoader());
            }
            LocalDateTime end = Placement.time((int) (context.window().getEnd() / 1000));
            Channel.of(channelId)
                    .emit(
                            AggregateJob.RESULTS,
                            RowKind.INSERT,
                            new Struct(
                                    Arrays.asList(
                                            key,
                                            end,
                                            0,
                                            results.fromJava(result.iterator().next()))));
        }
    }
}
