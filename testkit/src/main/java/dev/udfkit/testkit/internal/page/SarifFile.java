package dev.udfkit.testkit.internal.page;

import dev.udfkit.testkit.internal.core.result.Grade;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Writes the findings as SARIF 2.1.0, which puts them on their lines in a pull request. */
final class SarifFile {
    private static final Map<Grade, String> LEVELS =
            Map.of(
                    Grade.WRONG,
                    "error",
                    Grade.CRASH,
                    "error",
                    Grade.FRAGILE,
                    "warning",
                    Grade.CHANGED,
                    "warning",
                    Grade.INCONCLUSIVE,
                    "warning",
                    Grade.ADVICE,
                    "note");

    private SarifFile() {}

    static void write(List<PageEntry> entries, Path file) throws IOException {
        ObjectMapper json = new ObjectMapper();
        ObjectNode log = json.createObjectNode().put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        ArrayNode rules =
                run.putObject("tool").putObject("driver").put("name", "udfkit").putArray("rules");
        ArrayNode results = run.putArray("results");
        Set<String> ruleIds = new TreeSet<>();
        for (PageEntry entry : entries) {
            for (Remark remark : entry.remarks()) {
                if (LEVELS.containsKey(remark.rank)) {
                    ruleIds.add(ruleOf(remark));
                    describe(entry, remark, results.addObject());
                }
            }
        }
        ruleIds.forEach(
                id ->
                        rules.addObject()
                                .put("id", id)
                                .putObject("shortDescription")
                                .put("text", id));
        json.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), log);
    }

    private static void describe(PageEntry entry, Remark remark, ObjectNode result) {
        result.put("ruleId", ruleOf(remark)).put("level", LEVELS.get(remark.rank));
        // In a message, brackets make a link and braces a placeholder.
        result.putObject("message")
                .put(
                        "text",
                        remark.toString()
                                .replaceAll("[\\\\\\[\\]]", "\\\\$0")
                                .replaceAll("[{}]", "$0$0"));
        ObjectNode location = result.putArray("locations").addObject();
        location.putArray("logicalLocations").addObject().put("fullyQualifiedName", entry.name());
        ObjectNode physical = location.putObject("physicalLocation");
        physical.putObject("artifactLocation")
                .put(
                        "uri",
                        asUri(
                                remark.place
                                        .map(place -> place.file)
                                        .orElse(
                                                entry.isJar()
                                                        ? entry.name()
                                                        : entry.name().replace('.', '/'))));
        physical.putObject("region")
                .put("startLine", Math.max(1, remark.place.map(place -> place.line).orElse(1)));
        result.putObject("partialFingerprints")
                .put(
                        "udfkit/v1",
                        String.join(" ", entry.name(), ruleOf(remark), remark.symptom).strip());
        result.putObject("properties").put("rank", remark.rank.toString());
        if (remark.grade == Grade.KNOWN) {
            result.putArray("suppressions")
                    .addObject()
                    .put("kind", "external")
                    .put("justification", "It is in the baseline.");
        }
    }

    private static String ruleOf(Remark remark) {
        return remark.name.isEmpty() ? StringUtils.capitalize(remark.rank.toString()) : remark.name;
    }

    private static String asUri(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }
}
