package dev.udfkit.testkit.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.samskivert.mustache.Mustache;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.flink.runtime.util.EnvironmentInformation;

/** The verdicts of one run, which it writes as {@code report.html} and {@code junit.xml}. */
public final class ReportPage {
    public static final String HTML = "report.html";
    public static final String JUNIT = "junit.xml";

    private final String title;
    private final List<PageEntry> entries;

    /** The title names what was checked. Results of one subject share an entry. */
    public ReportPage(
            String title, Collection<Result> results, Function<Result, SourceFiles> sources) {
        Map<List<String>, PageEntry> bySubject = new HashMap<>();
        for (Result result : results) {
            bySubject.merge(
                    List.of(result.name(), result.module()),
                    Entries.of(result, sources.apply(result)),
                    PageEntry::merge);
        }
        this.title = Printable.of(title);
        this.entries = bySubject.values().stream().sorted(PageEntry.ORDER).collect(toList());
    }

    /** Worst first. */
    public List<PageEntry> entries() {
        return entries;
    }

    /** As in "5 functions: 2 with a fault, 3 passed". */
    public String totals() {
        Map<Grade, Integer> counts = new EnumMap<>(Grade.class);
        entries.stream()
                .filter(entry -> !entry.isJar())
                .forEach(entry -> counts.merge(entry.grade(), 1, Integer::sum));
        StringJoiner text =
                new StringJoiner(", ", functions() + ": ", "").setEmptyValue(functions());
        Map<Grade, String> phrases =
                Map.of(Grade.FAULT, "with a fault", Grade.ADVICE, "passed with advice");
        counts.forEach(
                (grade, count) ->
                        text.add(count + " " + phrases.getOrDefault(grade, grade.toString())));
        return text.toString();
    }

    /** Empties the folder of an earlier run's reports, and throws now if it takes no new ones. */
    public static void prepare(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String name : List.of(HTML, JUNIT)) {
            Files.deleteIfExists(folder.resolve(name));
        }
        Files.delete(Files.createTempFile(folder, HTML, null));
    }

    public void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        try (Writer html = Files.newBufferedWriter(folder.resolve(HTML))) {
            // Mustache escapes all but the page's own style and script.
            Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .withLoader(name -> new StringReader(resource(name + ".mustache")))
                    .compile(resource("page.mustache"))
                    .execute(view(), html);
        }
        JUnitFile.write(title, entries, folder.resolve(JUNIT));
    }

    private String functions() {
        long queries = entries.stream().filter(entry -> entry.of == Result.Of.QUERY).count();
        long functions = entries.stream().filter(entry -> entry.of == Result.Of.FUNCTION).count();
        return Report.count(functions, "function")
                + (queries == 0 ? "" : " and " + Report.count(queries, "SQL test"));
    }

    private Map<String, Object> view() throws IOException {
        Map<Grade, List<Map<String, Object>>> byGrade = new EnumMap<>(Grade.class);
        for (int i = 0; i < entries.size(); i++) {
            PageEntry entry = entries.get(i);
            byGrade.computeIfAbsent(entry.grade(), unused -> new ArrayList<>())
                    .add(Map.of("id", "f" + (i + 1), "entry", entry));
        }
        List<Map<String, Object>> groups = new ArrayList<>();
        byGrade.forEach(
                (grade, members) ->
                        groups.add(
                                Map.of(
                                        "verdict",
                                        grade,
                                        "count",
                                        members.size(),
                                        "members",
                                        members,
                                        "open",
                                        grade != Grade.PASSED || entries.size() <= 10)));
        String script = resource("page.js");
        return Map.of(
                "subject", title,
                "totals", totals(),
                "flink", EnvironmentInformation.getVersion(),
                "java", Runtime.version().feature(),
                "seed", Seed.current(),
                "groups", groups,
                "css", resource("page.css"),
                "script", script,
                "scriptHash", sha256(script));
    }

    private static String resource(String name) throws IOException {
        try (InputStream bytes = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(
                            MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException everyJvmHasIt) {
            throw new IllegalStateException(everyJvmHasIt);
        }
    }
}
