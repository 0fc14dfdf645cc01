package dev.udfkit.examples.payments;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.udfkit.sdk.OnError;
import dev.udfkit.sdk.SqlFunction;
import java.io.IOException;
import java.math.BigDecimal;

/** An instance method whose exceptions become data. */
public final class Messages {
    private final ObjectMapper json =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** Reads a payment from JSON. The column {@code error} says what is wrong with a bad one. */
    @SqlFunction(onError = OnError.COLUMN)
    public Payment parsePayment(String message) throws IOException {
        JsonNode payment = json.readTree(message);
        return new Payment(
                text(payment, "id"),
                new BigDecimal(text(payment, "amount")),
                text(payment, "currency"));
    }

    private static String text(JsonNode payment, String field) throws IOException {
        JsonNode value = payment.path(field);
        if (!value.isTextual() && !value.isNumber()) {
            throw new IOException("no " + field);
        }
        return value.asText();
    }
}
