package com.example.my_functions;

import static org.apache.flink.table.annotation.ArgumentTrait.REQUIRE_ON_TIME;
import static org.apache.flink.table.annotation.ArgumentTrait.SET_SEMANTIC_TABLE;

import dev.udfkit.sdk.SqlFunction;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

@SqlFunction(name = "unpaid_orders", description = "Orders with no payment after an hour.")
public class UnpaidOrders extends ProcessTableFunction<String> {
    public static class Order {
        public boolean paid;
    }

    public void eval(
            Context context,
            @StateHint(ttl = "1 d") Order order,
            @ArgumentHint({SET_SEMANTIC_TABLE, REQUIRE_ON_TIME}) Row events) {
        String status = events.getFieldAs("status");
        if ("PAID".equals(status)) {
            order.paid = true;
        } else if ("PLACED".equals(status)) {
            TimeContext<Instant> time = context.timeContext(Instant.class);
            time.registerOnTime(time.time().plus(Duration.ofHours(1)));
        }
    }

    public void onTimer(Order order) {
        if (!order.paid) {
            collect("unpaid");
        }
    }
}
