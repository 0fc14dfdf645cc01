package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** All that is known of one function, or of one jar. Its texts are {@link Printable}. */
public final class PageEntry implements Serializable {
    static final String JAR = "jar";
    private static final int LONGEST_GIST = 150;

    /** Worst first. */
    public static final Comparator<PageEntry> ORDER =
            Comparator.comparing(PageEntry::grade)
                    .thenComparing(PageEntry::name)
                    .thenComparing(entry -> entry.module);

    final Set<String> signatures = new LinkedHashSet<>();
    final Map<String, QueryGrid.Cell> queries = new HashMap<>();
    final Set<String> details = new LinkedHashSet<>();
    final List<Plot> plots = new ArrayList<>();
    final List<Listing> listings = new ArrayList<>();
    String kind = "";
    String module = "";

    /** What has held, as in "obeys 14 laws in 2,400 scenarios". */
    String held = "";

    /** The test that checks its laws. */
    String test = "";

    int examples;
    long millis;

    private final String name;
    private final List<Remark> remarks = new ArrayList<>();

    /** Takes the name of a function's class. */
    public PageEntry(String name) {
        this.name = Printable.of(name);
    }

    /** For a jar of which nothing is known. */
    public static PageEntry ofJar(String fileName) {
        PageEntry entry = new PageEntry(fileName);
        entry.kind = JAR;
        return entry;
    }

    /** Takes the problems that the jar check has found. */
    public static PageEntry ofJar(String fileName, List<String> problems) {
        PageEntry entry = ofJar(fileName);
        entry.held = problems.isEmpty() ? "loads as on a cluster" : "";
        problems.forEach(problem -> entry.add(new Remark(Grade.FAULT, problem)));
        return entry;
    }

    @CanIgnoreReturnValue
    public PageEntry add(Remark remark) {
        if (remarks.stream().noneMatch(known -> known.toString().equals(remark.toString()))) {
            remarks.add(remark);
            remarks.sort(Comparator.comparing(Remark::grade));
        }
        return this;
    }

    /** Puts the remark before the others of its grade. */
    public void addFirst(Remark remark) {
        remarks.add(0, remark);
        remarks.sort(Comparator.comparing(Remark::grade));
    }

    public void inModule(String moduleName) {
        module = Printable.of(moduleName);
    }

    public void took(Duration time) {
        millis = time.toMillis();
    }

    public String name() {
        return name;
    }

    public boolean isJar() {
        return kind.equals(JAR);
    }

    public List<Remark> remarks() {
        return Collections.unmodifiableList(remarks);
    }

    /** A function that one test has left out and another has run counts as run. */
    public Grade grade() {
        return remarks.stream()
                .map(Remark::grade)
                .filter(grade -> grade != Grade.NOT_RUN || passes().isEmpty())
                .findFirst()
                .orElse(Grade.PASSED);
    }

    /** One line that completes a sentence with the function's name. */
    public String gist() {
        if (grade() == Grade.PASSED) {
            return passes().isEmpty()
                    ? "is accepted by Flink, and no test checks its results"
                    : passes();
        }
        List<Remark> worst = worstRemarks();
        String names = names();
        String sentence =
                worst.get(0)
                        .headline
                        .replaceFirst("^" + Pattern.quote(simpleName()) + "( |(?=\\())", "");
        // A cut may part a surrogate pair.
        return Printable.of(
                StringUtils.abbreviate(
                        (names.isEmpty() ? "" : "[" + names + "] ") + sentence, LONGEST_GIST));
    }

    /** Adds what another check of the same function has shown. */
    @CanIgnoreReturnValue
    public PageEntry merge(PageEntry other) {
        other.remarks.forEach(this::add);
        signatures.addAll(other.signatures);
        details.addAll(other.details);
        other.queries.forEach((query, cell) -> queries.merge(query, cell, QueryGrid.Cell::worse));
        if (other.marks() > marks()) {
            plots.clear();
            plots.addAll(other.plots);
        }
        if (held.isEmpty() || (!other.held.isEmpty() && other.unrun() < unrun())) {
            held = other.held;
            listings.clear();
            listings.addAll(other.listings);
        }
        kind = kind.isEmpty() ? other.kind : kind;
        test = test.isEmpty() ? other.test : test;
        examples += other.examples;
        millis += other.millis;
        return this;
    }

    private String names() {
        return worstRemarks().stream()
                .map(remark -> remark.name)
                .filter(remark -> !remark.isEmpty())
                .distinct()
                .collect(joining(", "));
    }

    List<QueryGrid.Cell> cells() {
        return QueryGrid.inOrder(queries);
    }

    String packageName() {
        return isJar() ? "" : name.substring(0, name.lastIndexOf('.') + 1);
    }

    String shortName() {
        return name.substring(packageName().length());
    }

    String passes() {
        return Stream.of(held, examples == 0 ? "" : "passes " + Report.count(examples, "example"))
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
    }

    /** Whether no remark brings a test of its own for the fault. */
    boolean needsTest() {
        return !test.isEmpty()
                && grade().compareTo(Grade.INCONCLUSIVE) <= 0
                && remarks.stream().noneMatch(Remark::hasTest);
    }

    private int marks() {
        return plots.stream().mapToInt(plot -> plot.points.size()).sum();
    }

    private int unrun() {
        return listings.stream().mapToInt(listing -> listing.unrun.size()).sum();
    }

    private String simpleName() {
        return shortName().substring(shortName().lastIndexOf('$') + 1);
    }

    /** Those that decide the grade. */
    public List<Remark> worstRemarks() {
        Grade grade = grade();
        return remarks.stream().filter(remark -> remark.grade == grade).collect(toList());
    }
}
