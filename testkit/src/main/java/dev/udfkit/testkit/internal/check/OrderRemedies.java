package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.cluster.plan.Plans;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.AccumulatorSerialization;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.OrderIndependence;
import dev.udfkit.testkit.internal.laws.Reference;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.RetractionBeforeMerge;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the setting for an aggregate whose results differ only by some order that may not matter.
 */
final class OrderRemedies {
    /** These can fail by the order of rows, of a map's entries or of an array's elements. */
    private static final List<Class<?>> LAWS =
            List.of(
                    OrderIndependence.class,
                    Reference.class,
                    Retraction.class,
                    Merge.class,
                    RetractionBeforeMerge.class,
                    AccumulatorSerialization.class,
                    DataViews.class);

    private final Options options;
    private final Rerun rerun;
    private final Ledger ledger;
    private final Target target;

    OrderRemedies(Options options, Rerun rerun, Ledger ledger) {
        this.options = options;
        this.rerun = rerun;
        this.ledger = ledger;
        this.target = rerun.overload.target();
    }

    /** Offers the settings that settle the first such finding, and as many others as any does. */
    void offer(List<Finding> all) {
        List<Finding> findings = all.stream().filter(OrderRemedies::mayBeByOrder).collect(toList());
        if (findings.isEmpty() || !target.kind().aggregates()) {
            return;
        }
        Finding lead = findings.remove(0);
        boolean byOrder =
                lead.isOf(OrderIndependence.class) || options.get(Options.ORDER_SENSITIVE);
        if (!byOrder && !lead.isOf(DataViews.class) && !target.signature().result().hasArray()) {
            return;
        }
        List<Struct> rows = lead.scenario().survivingRows();
        // A set or a winner stays the same if every row comes twice, where a list would grow.
        boolean selects =
                givesTheSame(rows, Stream.concat(rows.stream(), rows.stream()).collect(toList()));
        Map<String, Set<String>> causesLeft = new LinkedHashMap<>();
        Map<String, Options> candidates = candidates(lead, selects);
        candidates.forEach(
                (line, changed) ->
                        rerun.settling(lead, changed, law -> true)
                                .ifPresent(left -> causesLeft.put(line, left)));
        int fewest = causesLeft.values().stream().mapToInt(Set::size).min().orElse(0);
        causesLeft.values().removeIf(left -> left.size() > fewest);
        if (!causesLeft.isEmpty()) {
            Set<String> stillThere =
                    causesLeft.values().stream().flatMap(Set::stream).collect(toSet());
            findings.removeIf(other -> !selects || stillThere.contains(other.cause()));
            findings.forEach(ledger::withdraw);
            lead.settledBy(requireNonNull(candidates.get(causesLeft.keySet().iterator().next())));
            String alike = findings.stream().map(Finding::trial).collect(joining(", "));
            lead.note(alike.isEmpty() ? "" : "The same cause breaks " + alike + ".");
            // Each line is a call without arguments.
            causesLeft
                    .keySet()
                    .forEach(
                            line ->
                                    lead.settledByAny(
                                            List.of(
                                                    Setting.of(
                                                            StringUtils.substringBetween(
                                                                    line, ".", "(")))));
            lead.note(
                    "If the function is right, this settles it:\n\n  "
                            + String.join("\n  ", causesLeft.keySet()));
        }
        if (byOrder || !causesLeft.isEmpty()) {
            lead.note(
                    "If other differences do not matter to you, replace the comparison with comparingWith(...).");
        }
    }

    private Map<String, Options> candidates(Finding lead, boolean selects) {
        Map<String, Options> settings = new LinkedHashMap<>();
        boolean comparesArrays =
                target.signature().result().hasArray()
                        && options.find(Options.COMPARISON).isEmpty();
        if (comparesArrays) {
            settings.put(
                    ".ignoringArrayOrder()  // if the result is a set",
                    options.with(Options.ANY_ARRAY_ORDER, true));
        }
        if (lead.isOf(OrderIndependence.class) && !Plans.namesOneThatReorders(target, options)) {
            settings.put(
                    ".orderSensitive()  // if order is meant to count",
                    options.with(Options.ORDER_SENSITIVE, true));
        }
        if (selects
                || target.kind() == FunctionKind.TABLE_AGGREGATE
                || leavesARowOut(lead.scenario().survivingRows())) {
            settings.put(
                    ".allowingTies()  // if any of the rows that tie is right",
                    options.with(Options.TIES, true));
        }
        return settings;
    }

    private static boolean mayBeByOrder(Finding finding) {
        return finding.mismatch().isPresent() && LAWS.stream().anyMatch(finding::isOf);
    }

    /** As the top few of a group do. */
    private boolean leavesARowOut(List<Struct> rows) {
        return rows.stream()
                .distinct()
                .anyMatch(
                        row ->
                                givesTheSame(
                                        rows,
                                        rows.stream()
                                                .filter(Predicate.not(row::equals))
                                                .collect(toList())));
    }

    private boolean givesTheSame(List<Struct> rows, List<Struct> others) {
        Session<?> session = rerun.overload.newSession(options);
        try {
            return Objects.equals(
                    session.plain(Scenario.inserting(rows)),
                    session.plain(Scenario.inserting(others)));
        } catch (FunctionFailure noTelling) {
            return false;
        } finally {
            session.renew();
        }
    }
}
