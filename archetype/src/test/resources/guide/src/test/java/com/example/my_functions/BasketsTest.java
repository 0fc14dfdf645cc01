package com.example.my_functions;

import static dev.udfkit.testkit.UdfAssertions.*;

import org.junit.jupiter.api.Test;

class BasketsTest {
    @Test
    void dividesTheTotal() {
        assertThatScalar(Baskets_UnitPrice.class).given(1000, 3).returns(333);
    }
}
