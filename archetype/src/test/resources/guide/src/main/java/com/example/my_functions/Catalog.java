package com.example.my_functions;

import dev.udfkit.sdk.SqlFunction;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

public class Catalog {
    /** One row for each tag in a list with commas. */
    @SqlFunction
    public static Stream<String> tags(String list) {
        return Arrays.stream(list.split(",")).map(String::strip);
    }

    /** Whether a product is in stock. A real one would return its client's future. */
    @SqlFunction(deterministic = false)
    public static CompletionStage<Boolean> inStock(String product) {
        return CompletableFuture.supplyAsync(() -> product.startsWith("tea"));
    }
}
