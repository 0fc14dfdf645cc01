package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.Result;
import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.search.Finding;
import dev.udfkit.testkit.internal.core.search.Ledger;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the result of a check into an entry. Nothing here calls the function. */
public final class Entries {
    private Entries() {}

    /** The exception is what the check threw, or null if it has passed. */
    public static PageEntry of(
            Class<?> function, Result result, @Nullable Throwable thrown, SourceFiles sources) {
        PageEntry entry = of(function);
        result.signatures.forEach(
                signature ->
                        entry.signatures.add(Printable.of(signature + " → " + signature.result())));
        entry.queries.putAll(QueryGrid.of(result));
        for (Finding finding : result.findings()) {
            entry.add(Remark.of(isFault(finding) ? Grade.FAULT : Grade.INCONCLUSIVE, finding));
        }
        if (thrown != null && result.findings().isEmpty()) {
            entry.add(remarkOn(thrown));
        }
        result.laws
                .advice()
                .forEach(
                        (name, texts) ->
                                texts.forEach(
                                        text ->
                                                entry.add(
                                                        new Remark(
                                                                Grade.ADVICE,
                                                                "[" + name + "] " + text))));
        result.costs().ifPresent(costs -> CostPlots.add(entry, costs));
        if (result.isOfLaws()) {
            describeLaws(entry, result, thrown == null);
            result.coverage().ifPresent(coverage -> describeLines(entry, coverage, sources));
        } else if (result.isOfExample() && thrown == null) {
            entry.examples = 1;
        }
        return entry;
    }

    /** An entry that says no more than which function it is. */
    public static PageEntry of(Class<?> function) {
        PageEntry entry = new PageEntry(function.getName());
        FunctionKind kind = FunctionKind.of(function);
        if (kind != FunctionKind.OTHER) {
            entry.kind = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
        return entry;
    }

    /**
     * For a check that ended before any scenario: Flink refused the function, or the testkit did.
     */
    public static Remark remarkOn(Throwable thrown) {
        boolean isWorded =
                thrown instanceof AssertionError || thrown instanceof IllegalArgumentException;
        return new Remark(
                thrown instanceof AssertionError && !(thrown instanceof Inconclusive)
                        ? Grade.FAULT
                        : Grade.INCONCLUSIVE,
                isWorded && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString());
    }

    static boolean isFault(Finding finding) {
        return finding.rank() != Finding.Rank.INCONCLUSIVE;
    }

    private static void describeLines(PageEntry entry, Coverage coverage, SourceFiles sources) {
        coverage.files()
                .forEach(
                        (file, ran) -> {
                            List<Integer> unrun =
                                    ran.keySet().stream()
                                            .filter(line -> Boolean.FALSE.equals(ran.get(line)))
                                            .collect(toList());
                            if (!unrun.isEmpty()) {
                                entry.listings.add(new Listing(file, unrun, sources));
                            }
                        });
        String share =
                String.format(
                        Locale.ROOT,
                        "%,d of %s",
                        coverage.linesRun(),
                        Report.count(coverage.lines(), "line"));
        entry.details.add("Ran " + share + " of its own code");
        if (!entry.held.isEmpty()) {
            entry.held += "; ran " + share;
        }
    }

    private static void describeLaws(PageEntry entry, Result result, boolean passed) {
        Ledger laws = result.laws;
        Definition definition = result.definition();
        entry.test =
                Printable.of(
                        definition.kind().entry()
                                + "("
                                + definition.name()
                                + ".class).obeysLaws();");
        if (passed) {
            int plans = result.plans.passed().size();
            entry.held =
                    "obeys "
                            + Report.count(laws.passed().size(), "law")
                            + " in "
                            + Report.count(laws.scenarios(), "scenario")
                            + (plans == 0 ? "" : ", and " + Report.count(plans, "plan"));
        }
        List<String> details = new ArrayList<>();
        if (!laws.passed().isEmpty()) {
            details.add("held: " + String.join(", ", new TreeSet<>(laws.passed())));
        }
        laws.skipped().entrySet().stream()
                .collect(
                        groupingBy(
                                Map.Entry::getValue,
                                LinkedHashMap::new,
                                Collectors.mapping(Map.Entry::getKey, joining(", "))))
                .forEach((reason, names) -> details.add("skipped " + names + ": " + reason));
        if (laws.refusals() > 0) {
            details.add(laws.describeRefusals());
        }
        details.addAll(laws.notes());
        details.stream()
                .map(StringUtils::capitalize)
                .map(Printable::of)
                .forEach(entry.details::add);
    }
}
