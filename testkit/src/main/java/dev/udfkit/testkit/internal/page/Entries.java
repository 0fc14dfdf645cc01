package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.ResultText;
import dev.udfkit.testkit.internal.core.text.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/** Lays a result out as an entry of the page. */
final class Entries {
    private Entries() {}

    static PageEntry of(Result result, SourceFiles sources, boolean ofTheCommand) {
        PageEntry entry = new PageEntry(result);
        result.signatures.stream().map(Printable::of).forEach(entry.signatures::add);
        entry.queries.putAll(QueryGrid.of(result));
        Optional<String> function =
                Optional.of(result.name().replace('$', '.')).filter(name -> ofTheCommand);
        result.findings().forEach(finding -> entry.add(new Remark(finding, sources, function)));
        result.answers.stream().map(AnswerTable::new).forEach(entry.answers::add);
        result.costs().ifPresent(costs -> CostPlots.add(entry, costs));
        if (result.passes()) {
            entry.examples = result.examples();
            entry.held = Printable.of(result.held());
        }
        if (!result.lawsTest().isEmpty()
                || (result.of == Result.Of.QUERY && !result.laws.passed().isEmpty())) {
            describeLaws(entry, result);
            result.coverage().ifPresent(coverage -> describeLines(entry, coverage, sources));
            result.laws.caveats().stream().map(Printable::of).forEach(entry.caveats::add);
        }
        return entry;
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
        entry.hasCoverage = true;
        entry.details.add("Ran " + share + " of its own code");
        if (!entry.held.isEmpty()) {
            entry.held += "; ran " + share;
        }
    }

    private static void describeLaws(PageEntry entry, Result result) {
        Ledger laws = result.laws;
        entry.test = Printable.of(result.lawsTest());
        if (result.stoppedBy().isEmpty()
                && result.failures().stream().allMatch(Finding::isOfARelease)) {
            int plans = result.plans.passed().size();
            entry.held =
                    "obeys "
                            + Report.count(laws.passed().size(), "law")
                            + (result.of == Result.Of.QUERY
                                    ? ""
                                    : " in " + Report.count(laws.scenarios(), "scenario"))
                            + (plans == 0 ? "" : ", and " + Report.count(plans, "plan"));
        }
        List<String> details = new ArrayList<>();
        if (!laws.passed().isEmpty()) {
            details.add("held: " + String.join(", ", new TreeSet<>(laws.passed())));
        }
        ResultText.byReason(laws.skipped())
                .forEach((reason, names) -> details.add("skipped " + names + ": " + reason));
        if (laws.refusals() > 0) {
            laws.describeRefusals().lines().map(String::strip).forEach(details::add);
        }
        details.addAll(laws.notes());
        details.stream()
                .map(StringUtils::capitalize)
                .map(Printable::of)
                .forEach(entry.details::add);
    }
}
