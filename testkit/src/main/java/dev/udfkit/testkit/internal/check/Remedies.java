package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Input;
import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.law.Laws;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.plan.Plans;
import dev.udfkit.testkit.internal.run.Finding;
import dev.udfkit.testkit.internal.run.Ledger;
import dev.udfkit.testkit.internal.run.Overload;
import dev.udfkit.testkit.internal.run.Search;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Closeness;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.PlainValues;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Adds to findings the settings that would settle them, each tried out first, and an example. */
final class Remedies {
    private static final List<List<@Nullable Object>> RANGES =
            List.of(List.of(0, 1000), List.of(1, 1000), List.of(1, 100), List.of(1, 10));

    /** These can come from the order of rows, of a map's entries or of an array's elements. */
    private static final Set<String> BY_ORDER =
            Set.of(
                    "OrderIndependence",
                    "Reference",
                    "Retraction",
                    "Merge",
                    "RetractionBeforeMerge",
                    "AccumulatorSerialization",
                    "DataViews");

    private final Check check;
    private final Options options;
    private final Overload overload;
    private final Signature signature;
    private final boolean mayRunAgain;

    Remedies(Check check, Overload overload, boolean mayRunAgain) {
        this.check = check;
        this.options = check.options;
        this.overload = overload;
        this.signature = overload.target().signature();
        this.mayRunAgain = mayRunAgain;
    }

    void offer(List<Finding> findings, int scenarios) {
        for (Finding finding : findings) {
            if (finding.rank() == Finding.Rank.NULL) {
                offerWithoutNulls(finding);
            } else if (mayRunAgain
                    && finding.failure().isPresent()
                    && Set.of("ValidInput", "ResultType").contains(finding.trial())) {
                offerRange(finding, scenarios);
            }
            offerTolerance(finding, options);
        }
        if (mayRunAgain) {
            offerForOrder(
                    findings.stream().filter(Remedies::mayBeByOrder).collect(toList()), scenarios);
            findings.forEach(
                    finding ->
                            new ExampleSource(overload, options)
                                    .of(finding)
                                    .ifPresent(finding::note));
        }
    }

    /** For floating-point results that differ little, beside themselves or beside the inputs. */
    static void offerTolerance(Finding finding, Options options) {
        double inputs = PlainValues.magnitude(finding.scenario().addedRows(), number -> true);
        finding.mismatch()
                .filter(found -> options.find(Options.COMPARISON).isEmpty())
                .ifPresent(
                        found -> {
                            double size =
                                    PlainValues.magnitude(
                                            found.expected(), PlainValues::isFloatingPoint);
                            if (new Closeness(Math.max(1e-3 * size, 1e-6 * inputs))
                                    .matches(found.expected(), found.actual())) {
                                finding.note(
                                        "That may be rounding. If you accept it, say how much with withTolerance(...).");
                            }
                        });
    }

    private void offerWithoutNulls(Finding finding) {
        String positions =
                IntStream.range(0, signature.arguments().size())
                        .filter(position -> !options.supplies(position))
                        .filter(
                                position ->
                                        finding.scenario().addedRows().stream()
                                                .anyMatch(
                                                        row ->
                                                                PlainValues.hasNull(
                                                                        row.get(position))))
                        .mapToObj(String::valueOf)
                        .collect(joining(", "));
        if (!positions.isEmpty()) {
            finding.note(
                    "If NULL cannot occur there, say so:\n\n  .withoutNulls(" + positions + ")");
        }
    }

    /** Tries one number at a time, and then all of them together. */
    private void offerRange(Finding finding, int scenarios) {
        List<Integer> numbers =
                IntStream.range(0, signature.arguments().size())
                        .filter(
                                position ->
                                        signature
                                                        .arguments()
                                                        .get(position)
                                                        .logicalType()
                                                        .is(LogicalTypeFamily.NUMERIC)
                                                && !options.get(Options.INPUTS)
                                                        .containsKey(position))
                        .boxed()
                        .collect(toList());
        Set<List<Integer>> choices = new LinkedHashSet<>();
        numbers.stream().limit(3).forEach(position -> choices.add(List.of(position)));
        choices.add(numbers);
        choices.remove(List.<Integer>of());
        for (List<Integer> positions : choices) {
            for (List<@Nullable Object> range : RANGES) {
                Options bounded = options;
                for (int position : positions) {
                    bounded =
                            bounded.with(
                                    Options.INPUTS, position, Input.of(Input.Form.RANGE, range));
                }
                if (causesUnder(bounded, scenarios, finding.trial()::equals)
                        .filter(
                                left ->
                                        !left.contains(finding.cause())
                                                && !left.contains(Search.SUPPLY_VALUES))
                        .isPresent()) {
                    finding.note(
                            positions.stream()
                                    .map(
                                            position ->
                                                    ".withRange("
                                                            + position
                                                            + ", "
                                                            + ValueText.join(range)
                                                            + ")")
                                    .collect(
                                            joining(
                                                    "\n  ",
                                                    "It does not happen within these bounds. If your values have some, say so:\n\n  ",
                                                    "")));
                    return;
                }
            }
        }
    }

    private static boolean mayBeByOrder(Finding finding) {
        return finding.mismatch().isPresent() && BY_ORDER.contains(finding.trial());
    }

    /** Offers the settings that settle the most, and among those the first finding. */
    private void offerForOrder(List<Finding> findings, int scenarios) {
        boolean unordered =
                findings.stream().anyMatch(finding -> finding.trial().equals("OrderIndependence"));
        boolean hasViews =
                findings.stream().anyMatch(finding -> finding.trial().equals("DataViews"));
        if (findings.isEmpty()
                || !overload.target().kind().aggregates()
                || !(unordered
                        || hasViews
                        || options.get(Options.ORDER_SENSITIVE)
                        || signature.result().hasArray())) {
            return;
        }
        Map<String, Options> settings = new LinkedHashMap<>();
        if (signature.result().hasArray() && options.find(Options.COMPARISON).isEmpty()) {
            settings.put(
                    ".ignoringArrayOrder()  // if the result is a set",
                    options.with(Options.ANY_ARRAY_ORDER, true));
        }
        if (unordered && !Plans.namesOneThatReorders(overload.target(), options)) {
            settings.put(
                    ".orderSensitive()  // if order is meant to count",
                    options.with(Options.ORDER_SENSITIVE, true));
        }
        Finding lead = findings.get(0);
        List<Struct> rows = lead.scenario().survivingRows();
        List<Struct> twice = new ArrayList<>(rows);
        twice.addAll(rows);
        // A set or a winner stays the same if every row comes twice. Some of the rows give a top
        // few.
        boolean selects = givesTheSame(rows, twice);
        if (selects
                || overload.target().kind() == Kind.TABLE_AGGREGATE
                || rows.stream()
                        .distinct()
                        .anyMatch(
                                row ->
                                        givesTheSame(
                                                rows,
                                                rows.stream()
                                                        .filter(other -> !other.equals(row))
                                                        .collect(toList())))) {
            settings.put(
                    ".allowingTies()  // if any of the rows that tie is right",
                    options.with(Options.TIES, true));
        }
        Map<String, Set<String>> left = new LinkedHashMap<>();
        settings.forEach(
                (line, changed) ->
                        causesUnder(changed, scenarios, law -> true)
                                .filter(causes -> !causes.contains(lead.cause()))
                                .ifPresent(causes -> left.put(line, causes)));
        int fewest = left.values().stream().mapToInt(Set::size).min().orElse(0);
        left.values().removeIf(causes -> causes.size() > fewest);
        if (!left.isEmpty()) {
            List<Finding> alike =
                    findings.stream()
                            .skip(1)
                            .filter(
                                    other ->
                                            selects
                                                    && left.values().stream()
                                                            .noneMatch(
                                                                    causes ->
                                                                            causes.contains(
                                                                                    other.cause())))
                            .collect(toList());
            alike.forEach(check.result.laws::withdraw);
            lead.note(
                    alike.isEmpty()
                            ? ""
                            : alike.stream()
                                    .map(Finding::trial)
                                    .collect(joining(", ", "The same cause breaks ", ".")));
            lead.note(
                    "If the function is right, this settles it:\n\n  "
                            + String.join("\n  ", left.keySet()));
        }
        if (!left.isEmpty() || unordered || options.get(Options.ORDER_SENSITIVE)) {
            lead.note(
                    "If other differences do not matter to you, replace the comparison with comparingWith(...).");
        }
    }

    private boolean givesTheSame(List<Struct> rows, List<Struct> others) {
        Session<?> session = overload.newSession(options);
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

    /** Empty if the options do not fit the overload. */
    private Optional<Set<String>> causesUnder(
            Options changed, int scenarios, Predicate<String> laws) {
        Overload trial;
        try {
            trial = new Overload(overload.target(), changed);
        } catch (Misfit e) {
            return Optional.empty();
        }
        Ledger ledger = new Ledger();
        Session<?> session = trial.newSession(changed);
        try {
            new Laws(session, ledger)
                    .run(
                            check.newSearch(trial.target(), trial.generator(), ledger),
                            scenarios,
                            laws);
        } finally {
            session.renew();
        }
        return Optional.of(ledger.findings().stream().map(Finding::cause).collect(toSet()));
    }
}
