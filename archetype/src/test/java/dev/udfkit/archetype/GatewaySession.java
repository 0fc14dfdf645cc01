package dev.udfkit.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** A session on the SQL Gateway. */
final class GatewaySession {
    private final Rest gateway;
    private final String session;

    GatewaySession(Rest gateway) throws IOException, InterruptedException {
        this.gateway = gateway;
        session =
                "/v1/sessions/"
                        + gateway.post("/v1/sessions", Map.of()).get("sessionHandle").asText();
    }

    /** Runs statements that each end a line with a semicolon, and returns the last one's rows. */
    List<String> run(String script) throws IOException, InterruptedException {
        List<String> rows = List.of();
        for (String statement : script.strip().split(";\n", -1)) {
            rows = execute(statement);
        }
        return rows;
    }

    /** Returns the rows, as JSON, that remain when the whole changelog has been applied. */
    private List<String> execute(String statement) throws IOException, InterruptedException {
        JsonNode operation = gateway.post(session + "/statements", Map.of("statement", statement));
        String next =
                session + "/operations/" + operation.get("operationHandle").asText() + "/result/0";
        List<String> rows = new ArrayList<>();
        for (int page = 0; page < 3000; page++) {
            JsonNode result = gateway.get(next);
            if (result.get("resultType").asText().equals("EOS")) {
                return rows;
            }
            result.path("results").path("data").forEach(change -> apply(change, rows));
            next = result.get("nextResultUri").asText();
            Thread.sleep(40);
        }
        throw new AssertionError("No end of results for " + statement);
    }

    private static void apply(JsonNode change, List<String> rows) {
        String row = change.get("fields").toString();
        switch (change.get("kind").asText()) {
            case "INSERT", "UPDATE_AFTER" -> rows.add(row);
            default -> assertThat(rows.remove(row)).as("%s retracts a row", change).isTrue();
        }
    }
}
