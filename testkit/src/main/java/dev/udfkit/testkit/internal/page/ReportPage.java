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
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** The verdicts of one run, which it writes as a page, and as the files that CI servers read. */
public final class ReportPage {
    public static final String HTML = "report.html";
    public static final String JUNIT = "junit.xml";

    public static final String SARIF = "report.sarif";
    public static final String SUMMARY = "summary.md";

    /** So many entries are open at first. */
    private static final int MOST_OPEN = 5;

    private final String title;
    private final List<PageEntry> entries;
    private Optional<ReleaseNote> release = Optional.empty();

    /**
     * The title names what was checked. Results of one subject share an entry.
     *
     * @param ofTheCommand whether settings go into its file, and not only into a test
     */
    public ReportPage(
            String title,
            Collection<Result> results,
            Function<Result, SourceFiles> sources,
            boolean ofTheCommand) {
        Map<List<String>, PageEntry> bySubject = new HashMap<>();
        for (Result result : results) {
            bySubject.merge(
                    List.of(result.name(), result.module()),
                    Entries.of(result, sources.apply(result), ofTheCommand),
                    PageEntry::merge);
        }
        this.title = Printable.of(title);
        this.entries = bySubject.values().stream().sorted(PageEntry.ORDER).collect(toList());
    }

    /** Names the released version, unless the text is empty. */
    @CanIgnoreReturnValue
    public ReportPage comparedWith(String released) {
        release =
                Optional.of(released)
                        .filter(name -> !name.isEmpty())
                        .map(name -> new ReleaseNote(name, entries));
        return this;
    }

    public Optional<ReleaseNote> release() {
        return release;
    }

    /** Worst first. */
    public List<PageEntry> entries() {
        return entries;
    }

    /** As in "5 functions: 2 with a fault (1 wrong, 1 fragile), 3 passed". */
    public String totals() {
        Map<Grade, Integer> counts = new EnumMap<>(Grade.class);
        entries.stream()
                .filter(entry -> !entry.isJar())
                .forEach(entry -> counts.merge(entry.grade(), 1, Integer::sum));
        StringJoiner text =
                new StringJoiner(", ", functions() + ": ", "").setEmptyValue(functions());
        StringJoiner faults = new StringJoiner(", ", " with a fault (", ")");
        int faulty = 0;
        for (Grade grade : List.copyOf(counts.keySet())) {
            if (grade.isFault()) {
                faults.add(counts.get(grade) + " " + grade);
                faulty += requireNonNull(counts.remove(grade));
            }
        }
        if (faulty > 0) {
            text.add(faulty + faults.toString());
        }
        Map<Grade, String> phrases =
                Map.of(Grade.KNOWN, "with known findings", Grade.ADVICE, "passed with advice");
        counts.forEach(
                (grade, count) ->
                        text.add(count + " " + phrases.getOrDefault(grade, grade.toString())));
        return text.toString();
    }

    /** Empties the folder of an earlier run's reports, and throws now if it takes no new ones. */
    public static void prepare(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String name : List.of(HTML, JUNIT, SARIF, SUMMARY)) {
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
        SarifFile.write(entries, folder.resolve(SARIF));
        SummaryFile.write(title, totals(), release, entries, folder.resolve(SUMMARY));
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
                    .add(
                            Map.of(
                                    "entry",
                                    entry,
                                    "open",
                                    entries.size() <= MOST_OPEN
                                            || (i < MOST_OPEN && entry.grade() != Grade.PASSED)));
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
                                        members)));
        String script = resource("page.js");
        Map<String, Object> view =
                new HashMap<>(
                        Map.of(
                                "subject",
                                title,
                                "totals",
                                totals(),
                                "flink",
                                EnvironmentInformation.getVersion(),
                                "java",
                                Runtime.version().feature(),
                                "seed",
                                Seed.current(),
                                "groups",
                                groups,
                                "css",
                                resource("page.css"),
                                "script",
                                script,
                                "scriptHash",
                                sha256(script)));
        view.put(
                "date",
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT)
                        .withZone(ZoneOffset.UTC)
                        .format(Instant.now()));
        view.put("explanations", explanations());
        view.put("release", release.stream().collect(toList()));
        return view;
    }

    /** A paragraph that more than two findings have stands once, at the end. */
    private List<Map<String, String>> explanations() {
        Map<String, List<Remark.Paragraph>> alike = new LinkedHashMap<>();
        Map<String, String> names = new HashMap<>();
        for (Remark remark :
                entries.stream().flatMap(entry -> entry.remarks().stream()).collect(toList())) {
            remark.paragraphs.stream()
                    .filter(Remark.Paragraph::standsAlone)
                    .forEach(
                            paragraph -> {
                                alike.computeIfAbsent(paragraph.text, unused -> new ArrayList<>())
                                        .add(paragraph);
                                names.putIfAbsent(paragraph.text, remark.name);
                            });
        }
        alike.values().removeIf(same -> same.size() <= 2);
        List<Map<String, String>> explanations = new ArrayList<>();
        alike.forEach(
                (text, same) -> {
                    String id = "why-" + Integer.toHexString(text.hashCode());
                    same.forEach(paragraph -> paragraph.sharedAs = id);
                    explanations.add(
                            Map.of("id", id, "name", names.getOrDefault(text, ""), "text", text));
                });
        return explanations;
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
