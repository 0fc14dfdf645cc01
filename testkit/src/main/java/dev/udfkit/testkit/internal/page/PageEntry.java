package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.text.Report;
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
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** All that is known of one function, query or jar. Its texts are {@link Printable}. */
public final class PageEntry {
    private static final int LONGEST_GIST = 150;

    /** Worst first. */
    public static final Comparator<PageEntry> ORDER =
            Comparator.comparing(PageEntry::grade)
                    .thenComparing(PageEntry::name)
                    .thenComparing(entry -> entry.module);

    final Set<String> signatures = new LinkedHashSet<>();
    final Map<String, QueryGrid.Cell> queries = new HashMap<>();
    final Set<String> details = new LinkedHashSet<>();
    final List<AnswerTable> answers = new ArrayList<>();
    final List<Plot> plots = new ArrayList<>();
    final List<Listing> listings = new ArrayList<>();
    final Result.Of of;
    final String module;

    /** What was left undone. They follow each mention of what has held. */
    final Set<String> caveats = new LinkedHashSet<>();

    String kind;

    /** What has held, as in "obeys 14 laws in 2,400 scenarios". */
    String held = "";

    /** The test that checks its laws. */
    String test = "";

    boolean hasCoverage;
    int examples;
    long millis;

    private final String name;
    private final List<Remark> remarks = new ArrayList<>();

    PageEntry(Result result) {
        of = result.of;
        name = Printable.of(result.name());
        kind = result.kind();
        module = Printable.of(result.module());
        millis = result.millis();
    }

    void add(Remark remark) {
        if (remarks.stream().noneMatch(known -> known.toString().equals(remark.toString()))) {
            remarks.add(remark);
            remarks.sort(Comparator.comparing(Remark::grade).thenComparing(Remark::rank));
        }
    }

    public String name() {
        return name;
    }

    public boolean isJar() {
        return of == Result.Of.JAR;
    }

    public List<Remark> remarks() {
        return Collections.unmodifiableList(remarks);
    }

    /** A function that one test has left out and another has run counts as run. */
    public Grade grade() {
        return remarks.stream()
                .map(Remark::grade)
                .filter(grade -> grade != Grade.NOT_RUN || (held.isEmpty() && examples == 0))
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
        String gist =
                StringUtils.abbreviate(
                                (names.isEmpty() ? "" : "[" + names + "] ") + sentence,
                                LONGEST_GIST)
                        + worst.get(0)
                                .place
                                .filter(line -> worst.get(0).rank.isFault())
                                .map(line -> " (" + line + ")")
                                .orElse("");
        // A cut may part a surrogate pair.
        return Printable.of(gist)
                + (caveats.isEmpty() ? "" : " (" + String.join("; ", caveats) + ")");
    }

    /** Adds what another check of the same function has shown. */
    @CanIgnoreReturnValue
    PageEntry merge(PageEntry other) {
        other.remarks.forEach(this::add);
        signatures.addAll(other.signatures);
        details.addAll(other.details);
        caveats.addAll(other.caveats);
        other.queries.forEach((query, cell) -> queries.merge(query, cell, QueryGrid.Cell::worse));
        if (other.marks() > marks()) {
            plots.clear();
            plots.addAll(other.plots);
        }
        boolean reachesMore = other.hasCoverage && (!hasCoverage || other.unrun() < unrun());
        if (held.isEmpty()
                || (!other.held.isEmpty()
                        && !other.test.isEmpty()
                        && (test.isEmpty() || reachesMore))) {
            held = other.held;
        }
        if (reachesMore) {
            hasCoverage = true;
            listings.clear();
            listings.addAll(other.listings);
        }
        if (answers.isEmpty()) {
            answers.addAll(other.answers);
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

    /** The same in every run, so that a link to it lasts. */
    String id() {
        String whole = name + (module.isEmpty() ? "" : "--" + module);
        return whole.matches("[\\w.$-]+")
                ? whole
                : whole.replaceAll("[^\\w.]+", "-") + "-" + Integer.toHexString(whole.hashCode());
    }

    /** What the filter looks in. */
    String words() {
        return Stream.concat(
                        Stream.of(
                                name, module, grade().toString(), grade().isFault() ? "fault" : ""),
                        remarks.stream().map(remark -> remark.name + " " + remark.rank))
                .collect(joining(" "));
    }

    String packageName() {
        return of != Result.Of.FUNCTION ? "" : name.substring(0, name.lastIndexOf('.') + 1);
    }

    String shortName() {
        return name.substring(packageName().length());
    }

    String passes() {
        return Stream.concat(
                        Stream.of(
                                held,
                                examples == 0 ? "" : "passes " + Report.count(examples, "example")),
                        caveats.stream())
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
    }

    /** Whether no remark brings a test of its own for the fault. */
    boolean needsTest() {
        return !test.isEmpty()
                && (grade().isFault() || grade() == Grade.INCONCLUSIVE)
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
