package dev.udfkit.examples.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One message of the topic. All three functions use it, so they agree on which ones are bad. */
final class ProductEvent {
    static final int MAX_BYTES = 256 * 1024;
    static final int MAX_DEPTH = 64;

    // A time in seconds would land in 1970. One in microseconds would make all later messages late.
    private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");

    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build();
    private static final ObjectReader JSON =
            JsonMapper.builder(JsonFactory.builder().streamReadConstraints(LIMITS).build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .build()
                    .reader();

    final long id;
    final long prodId;
    final String prodName;
    final Instant createdAt;
    final Instant updatedAt;

    private ProductEvent(JsonNode json) throws BadMessageException {
        id = wholeNumber(json, "id");
        prodId = wholeNumber(json, "prodId");
        prodName = field(json, "prodName", JsonNode::isTextual, "a string").textValue();
        createdAt = time(json, "createdAt");
        updatedAt = time(json, "updatedAt");
    }

    static ProductEvent parse(byte @Nullable [] message) throws BadMessageException {
        if (message == null) {
            throw new BadMessageException("tombstone: the message has no value");
        }
        if (message.length > MAX_BYTES) {
            throw new BadMessageException(
                    "too large: " + message.length + " bytes, and the limit is " + MAX_BYTES);
        }
        JsonNode json = tree(message);
        if (!json.isObject()) {
            throw new BadMessageException("wrong type: the message must be a JSON object");
        }
        return new ProductEvent(json);
    }

    private static JsonNode tree(byte[] message) throws BadMessageException {
        try {
            return JSON.readTree(message);
        } catch (StreamConstraintsException e) {
            throw new BadMessageException("too deep or too long: " + e.getOriginalMessage());
        } catch (JsonProcessingException e) {
            throw new BadMessageException("not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new BadMessageException("not JSON: " + e.getMessage());
        }
    }

    private static Instant time(JsonNode json, String name) throws BadMessageException {
        Instant time = Instant.ofEpochMilli(wholeNumber(json, name));
        if (time.isBefore(EARLIEST) || !time.isBefore(LATEST)) {
            throw new BadMessageException(
                    "out of range: " + name + " must be epoch milliseconds from 2000 to 2099");
        }
        return time;
    }

    private static long wholeNumber(JsonNode json, String name) throws BadMessageException {
        return field(json, name, node -> node.isInt() || node.isLong(), "a 64-bit whole number")
                .longValue();
    }

    private static JsonNode field(JsonNode json, String name, Predicate<JsonNode> fits, String type)
            throws BadMessageException {
        if (!json.hasNonNull(name)) {
            throw new BadMessageException("missing field: " + name);
        }
        if (!fits.test(json.get(name))) {
            throw new BadMessageException("wrong type: " + name + " must be " + type);
        }
        return json.get(name);
    }
}
