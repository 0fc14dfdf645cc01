package com.example.my_functions;

import static dev.udfkit.testkit.UdfAssertions.*;

import org.junit.jupiter.api.Test;

class ReturnRateTest {
    @Test
    void followsAnUpdate() {
        assertThatAggregate(ReturnRate.class)
                .given(insert(false), insert(false), update(false).to(true))
                .returns(0.5);
    }
}
