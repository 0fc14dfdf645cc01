package dev.udfkit.examples.weighted;

import dev.udfkit.examples.runner.LocalFlink;
import dev.udfkit.examples.runner.Report;
import dev.udfkit.examples.sensor.AvgTemperature;
import dev.udfkit.sdk.DataStreamAggregate;
import dev.udfkit.sdk.tally.TallyAccumulator;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.Row;

/** The SQL functions, unchanged, as aggregates of DataStream windows. */
public final class DataStreamWindows {
    private static final int MAX_RESULTS = 10;

    private DataStreamWindows() {}

    /** A record of the stream. */
    public static class Sample {
        public long second;
        public long score;
        public int weight;
        public double temperature;

        static Sample of(long second, long score, int weight, double temperature) {
            Sample sample = new Sample();
            sample.second = second;
            sample.score = score;
            sample.weight = weight;
            sample.temperature = temperature;
            return sample;
        }
    }

    /** Shows the weighted average and the mean temperature in three kinds of window. */
    public static void run(Report report) throws Exception {
        DataStreamAggregate<Sample, WeightedAvg.Totals, Long> average =
                DataStreamAggregate.of(new WeightedAvg(), s -> s.score, s -> s.weight);
        report.text("\n-- DataStream, WeightedAvg: only the bridged session calls merge.");
        show(average, report);

        report.text("\n-- DataStream, AvgTemperature: the same windows over 35.8, 32 and 36.2.");
        DataStreamAggregate<Sample, TallyAccumulator, Double> temperature =
                DataStreamAggregate.calling(
                        new AvgTemperature(), (f, group, s) -> f.accumulate(group, s.temperature));
        show(temperature, report);
    }

    private static void show(DataStreamAggregate<Sample, ?, ?> average, Report report)
            throws Exception {
        Duration minute = Duration.ofMinutes(1);
        var tumbling = TumblingEventTimeWindows.of(minute);
        var sliding = SlidingEventTimeWindows.of(minute, Duration.ofSeconds(30));
        var session = EventTimeSessionWindows.withGap(Duration.ofSeconds(10));
        List<Row> rows =
                List.of(
                        Row.of("tumbling", results(average, tumbling)),
                        Row.of("sliding", results(average, sliding)),
                        Row.of("session", results(average, session)));
        report.changelog(List.of("windows", "averages"), rows.iterator());
    }

    private static <ACC, OUT> List<OUT> results(
            DataStreamAggregate<Sample, ACC, OUT> average,
            WindowAssigner<Object, TimeWindow> windows)
            throws Exception {
        return samples()
                .windowAll(windows)
                .aggregate(average, average.accumulatorType(), average.resultType())
                .executeAndCollect(MAX_RESULTS);
    }

    private static DataStream<Sample> samples() {
        return LocalFlink.environment()
                .fromData(
                        Sample.of(0, 10, 1, 35.8),
                        Sample.of(16, 20, 2, 32),
                        Sample.of(8, 30, 3, 36.2))
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Sample>forBoundedOutOfOrderness(Duration.ofSeconds(10))
                                .withTimestampAssigner((sample, none) -> sample.second * 1000));
    }
}
