package dev.udfkit.testkit.reach;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.functions.ScalarFunction;

/** Functions that test the kind of each field in nested JSON. The labels are model-labelled. */
public final class Events {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Events() {}

    private static JsonNode tree(String text) {
        try {
            return JSON.readTree(String.valueOf(text));
        } catch (IOException e) {
            return JSON.nullNode();
        }
    }

    public static class OrderTotal extends ScalarFunction {
        public Double eval(String text) {
            JsonNode order = tree(text).path("order");
            if (!order.path("id").isIntegralNumber()
                    || !order.path("buyer").path("vip").isBoolean()
                    || !order.path("items").isArray()) {
                return null;
            }
            double total = 0;
            for (JsonNode item : order.get("items")) {
                if (!item.path("pieces").isInt() || !item.path("price").isFloatingPointNumber()) {
                    return null;
                }
                total += item.get("pieces").intValue() * item.get("price").doubleValue();
            }
            return total;
        }
    }

    public static class Purchase extends ScalarFunction {
        public String eval(String text) {
            JsonNode event = tree(text);
            if (!event.path("type").asText().equals("purchase")
                    || !event.path("version").isIntegralNumber()
                    || event.path("version").asInt() != 3) {
                return null;
            }
            JsonNode price = event.path("payload").path("price");
            if (!price.path("currency").isTextual() || !price.path("cents").isIntegralNumber()) {
                return null;
            }
            return Instant.parse(event.path("payload").path("at").asText())
                    + price.path("currency").asText();
        }
    }

    public static class Visits extends ScalarFunction {
        public Integer eval(String text) throws IOException {
            Object event = text == null ? null : JSON.readValue(text, Object.class);
            if (!(event instanceof Map<?, ?> fields)
                    || !(fields.get("user") instanceof Map<?, ?> user)) {
                return null;
            }
            if (!(user.get("age") instanceof Integer)
                    || !(user.get("name") instanceof String)
                    || !(user.get("active") instanceof Boolean)
                    || !(user.get("visits") instanceof List<?> visits)) {
                return null;
            }
            return visits.size();
        }
    }

    /** Broken: a sale with a lot of 0. */
    public static class LotsOfATrade extends ScalarFunction {
        public Long eval(String text) {
            JsonNode trade = tree(text).path("body").path("trade");
            for (String name : List.of("quantity", "price", "lot", "fee", "tax", "legs")) {
                if (!trade.hasNonNull(name) || !trade.get(name).isIntegralNumber()) {
                    return null;
                }
            }
            return trade.path("side").asText().equals("SELL")
                    ? trade.get("quantity").asLong() / trade.get("lot").asLong()
                    : 0;
        }
    }
}
