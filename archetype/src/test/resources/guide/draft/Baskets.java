package com.example.my_functions;

import dev.udfkit.sdk.SqlFunction;

public class Baskets {
    /** The price of one item, in cents. */
    @SqlFunction
    public static Long unitPrice(long totalCents, int quantity) {
        return totalCents / quantity;
    }
}
