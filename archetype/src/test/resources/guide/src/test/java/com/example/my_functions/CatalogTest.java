package com.example.my_functions;

import static dev.udfkit.testkit.UdfAssertions.*;

import org.junit.jupiter.api.Test;

class CatalogTest {
    @Test
    void answers() {
        assertThatTable(Catalog_Tags.class).given("tea, green").emits("tea", "green");
        assertThatScalar(Catalog_InStock.class).given("teapot").returns(true);
    }
}
