package com.example.my_functions;

import static dev.udfkit.testkit.UdfAssertions.*;

import org.junit.jupiter.api.Test;

class UnpaidOrdersTest {
    @Test
    void reportsOnlyTheOrderWithoutAPayment() {
        assertThatProcess(UnpaidOrders.class)
                .withColumns("id INT, status STRING, ts TIMESTAMP(3)")
                .withKey("id")
                .given(
                        insert(1, "PLACED", "2024-01-31 12:00:00"),
                        insert(2, "PLACED", "2024-01-31 12:05:00"),
                        insert(1, "PAID", "2024-01-31 12:10:00"),
                        crash(),
                        watermark("2024-01-31 14:00:00"))
                .emits(row(2, "unpaid", "2024-01-31 13:05:00"));
    }
}
