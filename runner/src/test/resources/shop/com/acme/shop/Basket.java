package com.acme.shop;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

/** Right, and depends on the order of its rows on purpose. */
public class Basket extends AggregateFunction<String, Basket.Items> {
    public static class Items {
        public List<String> names = new ArrayList<>();
    }

    @Override
    public Items createAccumulator() {
        return new Items();
    }

    public void accumulate(Items items, String name) {
        if (name != null) {
            items.names.add(name);
        }
    }

    @Override
    public String getValue(Items items) {
        return String.join(", ", items.names);
    }
}
