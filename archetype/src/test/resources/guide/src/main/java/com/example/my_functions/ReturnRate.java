package com.example.my_functions;

import dev.udfkit.sdk.SqlFunction;
import dev.udfkit.sdk.tally.Count;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;

@SqlFunction(name = "return_rate", description = "The share of orders that came back.")
public class ReturnRate extends TallyAggregate<Double> {
    private final Count orders = declare().count("orders");
    private final Count returned = declare().count("returned");

    public void accumulate(Tallies group, Boolean wasReturned) {
        if (wasReturned != null) {
            orders.add(group);
            if (wasReturned) {
                returned.add(group);
            }
        }
    }

    @Override
    protected Double getValue(Tallies group) {
        long all = orders.get(group);
        return all == 0 ? null : (double) returned.get(group) / all;
    }
}
