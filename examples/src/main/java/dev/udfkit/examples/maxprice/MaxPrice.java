package dev.udfkit.examples.maxprice;

import dev.udfkit.sdk.UnaryAggregate;
import org.jspecify.annotations.Nullable;

/** The highest price, or NULL for no rows. */
public class MaxPrice extends UnaryAggregate<Integer, MaxPrice.Highest, Integer> {
    /** What Flink keeps for each group. */
    public static class Highest {
        public @Nullable Integer price;
    }

    @Override
    public Highest createAccumulator() {
        return new Highest();
    }

    @Override
    public void add(Highest highest, Integer price) {
        if (highest.price == null || price > highest.price) {
            highest.price = price;
        }
    }

    @Override
    public @Nullable Integer getValue(Highest highest) {
        return highest.price;
    }
}
