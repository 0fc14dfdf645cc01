package dev.udfkit.examples.kafka;

import dev.udfkit.sdk.ReceivesNulls;
import dev.udfkit.sdk.UnaryScalar;
import org.jspecify.annotations.Nullable;

/** What is wrong with a message, or NULL if nothing is. A tombstone arrives as NULL. */
public class MessageFault extends UnaryScalar<byte[], String> implements ReceivesNulls {
    @Override
    protected @Nullable String apply(byte @Nullable [] message) {
        try {
            ProductEvent.parse(message);
            return null;
        } catch (BadMessageException e) {
            return e.getMessage();
        }
    }
}
