package dev.udfkit.examples.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Good and bad messages for the tests. */
final class Messages {
    /** 2024-01-01 00:00 UTC. */
    static final long START = 1_704_067_200_000L;

    /** Years ahead: a bad message that moved the watermark would make every good one late. */
    private static final String FUTURE = json(1, 100, "latte", 200_000_000_000L);

    static final List<Bad> BAD =
            List.of(
                    new Bad(null, "tombstone"),
                    Bad.of("one latte, please", "not JSON"),
                    Bad.of(FUTURE.substring(0, FUTURE.length() - 1), "not JSON"),
                    Bad.of(FUTURE + FUTURE, "not JSON"),
                    Bad.of(withField(FUTURE, "\"prodId\":200"), "not JSON: Duplicate"),
                    new Bad(FUTURE.replace("latte", "café").getBytes(ISO_8859_1), "not JSON"),
                    new Bad(new byte[] {0, 0, 0, '{', -1, -1, -1, -1}, "not JSON"),
                    Bad.of("", "wrong type: the message must be a JSON object"),
                    Bad.of("null", "wrong type: the message must be a JSON object"),
                    Bad.of("[" + FUTURE + "]", "wrong type: the message must be a JSON object"),
                    Bad.of(FUTURE.replace("prodId", "prodID"), "missing field: prodId"),
                    Bad.of(FUTURE.replace("updatedAt", "updated"), "missing field: updatedAt"),
                    Bad.of(FUTURE.replace("\"latte\"", "null"), "missing field: prodName"),
                    Bad.of(FUTURE.replace("\"latte\"", "7"), "wrong type: prodName"),
                    Bad.of(FUTURE.replace(":100,", ":\"100\","), "wrong type: prodId"),
                    Bad.of(FUTURE.replace(":100,", ":100.5,"), "wrong type: prodId"),
                    Bad.of(FUTURE.replace(":100,", ":9223372036854775808,"), "wrong type: prodId"),
                    Bad.of(
                            json(1, 100, "seconds", START / 1000 - START),
                            "out of range: createdAt"),
                    Bad.of(json(1, 100, "micros", START * 1000 - START), "out of range: createdAt"),
                    Bad.of(nested(FUTURE, ProductEvent.MAX_DEPTH + 1), "too deep"),
                    Bad.of(padded(FUTURE, ProductEvent.MAX_BYTES + 1), "too large"));

    private Messages() {}

    /** A message, and how its cause starts. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Bad(byte[] bytes, String cause) {
        static Bad of(String text, String cause) {
            return new Bad(text.getBytes(UTF_8), cause);
        }
    }

    static String json(long id, long prodId, String prodName, long millisAfterStart) {
        long time = START + millisAfterStart;
        return "{\"id\":%s,\"prodId\":%s,\"prodName\":\"%s\",\"createdAt\":%s,\"updatedAt\":%s}"
                .formatted(id, prodId, prodName, time, time + 1);
    }

    static String nested(String json, int depth) {
        return withField(json, "\"tags\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1));
    }

    static String padded(String json, int bytes) {
        return json + " ".repeat(bytes - json.length());
    }

    private static String withField(String json, String field) {
        return "{" + field + "," + json.substring(1);
    }
}
