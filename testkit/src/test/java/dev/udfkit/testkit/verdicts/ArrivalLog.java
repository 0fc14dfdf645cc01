package dev.udfkit.testkit.verdicts;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

/** Right: the order of the rows is the point. */
public class ArrivalLog extends AggregateFunction<List<Long>, ArrivalLog.Log> {
    public static class Log {
        public List<Long> ids = new ArrayList<>();
    }

    @Override
    public Log createAccumulator() {
        return new Log();
    }

    public void accumulate(Log log, Long id) {
        if (id != null) log.ids.add(id);
    }

    @Override
    public List<Long> getValue(Log log) {
        return new ArrayList<>(log.ids);
    }
}
