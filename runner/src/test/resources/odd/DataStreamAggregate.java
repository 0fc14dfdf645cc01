package dev.udfkit.shaded.odd;

import org.apache.flink.api.common.functions.AggregateFunction;

/** Stands for the sdk's adapter, which a project's jar holds under such a name. */
public final class DataStreamAggregate implements AggregateFunction<Long, Long, Long> {
    @Override public Long createAccumulator() { return 0L; }
    @Override public Long add(Long value, Long acc) { return acc; }
    @Override public Long getResult(Long acc) { return acc; }
    @Override public Long merge(Long a, Long b) { return a; }
}
