package dev.udfkit.testkit.samples;

import org.apache.flink.table.functions.AggregateFunction;

/**
 * Sum of price in cents times quantity; rows with a NULL are skipped. Broken on purpose: [(65536,
 * 32768)] gives -2147483648 instead of 2147483648.
 */
public class OrderRevenue extends AggregateFunction<Long, OrderRevenue.Acc> {
    public static class Acc {
        public long cents;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer price, Integer quantity) {
        if (price != null && quantity != null) {
            acc.cents += price * quantity;
        }
    }

    public void retract(Acc acc, Integer price, Integer quantity) {
        if (price != null && quantity != null) {
            acc.cents -= price * quantity;
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.cents += other.cents;
        }
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.cents;
    }
}
