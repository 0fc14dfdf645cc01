package dev.udfkit.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.sdk.Functions.Summed;
import dev.udfkit.sdk.Functions.Total;
import dev.udfkit.sdk.Functions.WeightedSum;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.functions.FunctionContext;
import org.junit.jupiter.api.Test;

class DataStreamAggregateTest {
    @Test
    void mergesSessionsThatARecordBridges() throws Exception {
        var sum = DataStreamAggregate.of(new WeightedSum(), (Long second) -> second, second -> 2);

        List<Long> sessions =
                Flink.streams(Map.of())
                        .fromData(1L, 17L, 9L, 60L)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Long>noWatermarks()
                                        .withTimestampAssigner((second, previous) -> second * 1000))
                        .keyBy(second -> 0)
                        .window(EventTimeSessionWindows.withGap(Duration.ofSeconds(10)))
                        .aggregate(sum, sum.accumulatorType(), sum.resultType())
                        .executeAndCollect(10);

        assertThat(sessions).containsExactly(54L, 120L);
        assertThat(sum.accumulatorType()).isInstanceOf(PojoTypeInfo.class);
        assertThat(sum.resultType()).isEqualTo(Types.LONG);
    }

    @Test
    void skipsNullArguments() {
        var sum = DataStreamAggregate.of(new Summed(), (Long value) -> value < 0 ? null : value);

        Total total = sum.add(5L, sum.add(-1L, sum.createAccumulator()));

        assertThat(sum.getResult(total)).isEqualTo(5L);
    }

    public static class Opened extends Summed {
        @Override
        public void open(FunctionContext context) {}
    }

    @Test
    void refusesAFunctionThatNeedsOpen() {
        assertThatThrownBy(() -> DataStreamAggregate.of(new Opened(), (Long value) -> value))
                .hasMessageContaining("Opened overrides open, which DataStream never calls");
    }

    public static class Values {
        public ListView<Long> seen = new ListView<>();
    }

    public static class CountsItsView extends UnaryAggregate<Long, Values, Integer>
            implements Mergeable<Values> {
        @Override
        public Values createAccumulator() {
            return new Values();
        }

        @Override
        public void add(Values values, Long value) throws Exception {
            values.seen.add(value);
        }

        @Override
        public void combine(Values values, Values other) throws Exception {
            values.seen.addAll(other.seen.getList());
        }

        @Override
        public Integer getValue(Values values) {
            return values.seen.getList().size();
        }
    }

    @Test
    void refusesADataView() {
        assertThatThrownBy(() -> DataStreamAggregate.of(new CountsItsView(), (Long value) -> value))
                .hasMessageContaining("CountsItsView has the data view 'seen'");
    }
}
