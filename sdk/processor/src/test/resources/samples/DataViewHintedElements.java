// verdict: ok
// why: a hint on a ListView describes it as an ARRAY
package samples;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.functions.AggregateFunction;

public class DataViewHintedElements extends AggregateFunction<Long, DataViewHintedElements.Acc> {
    public static class Acc {
        public @DataTypeHint("ARRAY<DECIMAL(10, 4)>") ListView<BigDecimal> amounts =
                new ListView<>();
        public long rows;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.rows;
    }

    public void accumulate(Acc acc, @DataTypeHint("DECIMAL(10, 4)") BigDecimal amount)
            throws Exception {
        acc.amounts.add(amount);
        acc.rows++;
    }
}
