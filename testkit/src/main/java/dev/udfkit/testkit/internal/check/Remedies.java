package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.laws.ResultType;
import dev.udfkit.testkit.internal.laws.ValidInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Adds to findings the settings that would settle them, and an example to paste. */
final class Remedies {
    private static final List<List<@Nullable Object>> RANGES =
            List.of(List.of(0, 1000), List.of(1, 1000), List.of(1, 100), List.of(1, 10));

    private static final int EXACT_UP_TO = 32;
    private static final double ROUGHEST_ESTIMATE = 0.1;

    private final Options options;
    private final Rerun rerun;
    private final Signature signature;
    private final List<ConvertedType> arguments;

    Remedies(Options options, Rerun rerun) {
        this.options = options;
        this.rerun = rerun;
        this.signature = rerun.overload.target().signature();
        this.arguments = signature.arguments();
    }

    /** What needs no call to the function. */
    void offerAtOnce(Finding finding) {
        offerTolerance(finding, options);
        offerRelativeError(finding);
        signature
                .call()
                .filter(call -> finding.failure().isPresent())
                .ifPresent(call -> explainCrash(finding, call));
        List<Object> positions =
                IntStream.range(0, arguments.size())
                        .filter(
                                position ->
                                        finding.isOfANull()
                                                && !options.supplies(position)
                                                && holdsNull(finding.scenario(), position))
                        .mapToObj(signature::label)
                        .distinct()
                        .collect(toList());
        if (!positions.isEmpty()) {
            finding.offering(
                    "If NULL cannot occur there, say so:",
                    List.of(new Setting("withoutNulls", positions)));
        }
    }

    /** What is offered only once it has been seen to work. */
    void offerTried(List<Finding> findings, Ledger ledger) {
        for (Finding finding : findings) {
            if (finding.failure().filter(failure -> !failure.lacksAMember()).isPresent()
                    && (finding.isOf(ValidInput.class) || finding.isOf(ResultType.class))) {
                offerRange(finding);
            }
        }
        new OrderRemedies(options, rerun, ledger).offer(findings);
    }

    /** For floating-point results that differ little, beside themselves or beside the inputs. */
    static void offerTolerance(Finding finding, Options options) {
        Mismatch found = finding.mismatch().orElse(null);
        if (found == null
                || Objects.equals(found.expected(), found.actual())
                || options.find(Options.COMPARISON).isPresent()) {
            return;
        }
        double inputs = PlainValues.magnitude(finding.scenario().addedRows(), number -> true);
        double size = PlainValues.magnitude(found.expected(), PlainValues::isFloatingPoint);
        if (new Closeness(Math.max(1e-3 * size, 1e-6 * inputs))
                .matches(found.expected(), found.actual())) {
            finding.note(
                    "That may be rounding. If you accept it, say how much with withTolerance(...).");
        }
    }

    private static void explainCrash(Finding finding, ProcessCall call) {
        Throwable cause = ExceptionUtils.getRootCause(finding.failure().orElseThrow().thrown());
        if (Arrays.stream(cause.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(BinaryRowData.class.getName()))) {
            call.tables.stream()
                    .filter(table -> table.declaresTooFineATime)
                    .forEach(
                            table ->
                                    finding.note(
                                            "Flink misreads a time column that is declared with more than 3 digits, as an Instant or a LocalDateTime is.\nGive "
                                                    + table.time().orElseThrow()
                                                    + " a @DataTypeHint with the precision 3."));
        } else if (!finding.isOfANull()) {
            Unproven.constants(call)
                    .ifPresent(
                            lines ->
                                    finding.note(
                                            "Its scalar arguments are guesses. If no query passes these, give real ones:\n\n"
                                                    + lines));
        }
    }

    /** For numbers that are close, in a group that is large enough for an estimate. */
    private void offerRelativeError(Finding finding) {
        finding.mismatch()
                .filter(
                        found ->
                                finding.scenario().size() > EXACT_UP_TO
                                        && options.find(Options.COMPARISON).isEmpty())
                .filter(
                        found ->
                                Closeness.TIGHT
                                        .orOffBy(ROUGHEST_ESTIMATE)
                                        .matches(found.expected(), found.actual()))
                .ifPresent(
                        found ->
                                finding.offering(
                                        "If the result is meant as an estimate, say how far it may be off:",
                                        List.of(Setting.of("withRelativeError", 0.05))));
    }

    private boolean holdsNull(Scenario scenario, int position) {
        return valuesAt(scenario, position).anyMatch(PlainValues::hasNull);
    }

    /** A rerun may miss the failing value, so bounds that allow it prove nothing. */
    private boolean rulesOut(Scenario scenario, int position, List<@Nullable Object> range) {
        double low = ((Number) requireNonNull(range.get(0))).doubleValue();
        double high = ((Number) requireNonNull(range.get(1))).doubleValue();
        return valuesAt(scenario, position)
                .filter(Number.class::isInstance)
                .mapToDouble(value -> ((Number) requireNonNull(value)).doubleValue())
                .anyMatch(value -> value < low || value > high || Double.isNaN(value));
    }

    private Stream<@Nullable Object> valuesAt(Scenario scenario, int position) {
        Predicate<Step> usesIt =
                step ->
                        signature
                                .call()
                                .map(
                                        call ->
                                                Timelines.isRow(step)
                                                        && call.tables
                                                                .get(Timelines.event(step))
                                                                .positions
                                                                .contains(position))
                                .orElse(true);
        return scenario.steps().stream()
                .filter(usesIt)
                .<@Nullable Object>map(step -> step.row().get(position));
    }

    /** Tries one number at a time, and then all of them together. */
    private void offerRange(Finding finding) {
        List<Integer> numbers =
                IntStream.range(0, arguments.size())
                        .filter(this::isFreeNumber)
                        .boxed()
                        .collect(toList());
        Set<List<Integer>> choices = new LinkedHashSet<>();
        numbers.stream().limit(3).forEach(position -> choices.add(List.of(position)));
        if (!numbers.isEmpty()) {
            choices.add(numbers);
        }
        for (List<Integer> positions : choices) {
            for (List<@Nullable Object> range : RANGES) {
                Options bounded = options;
                List<Setting> settings = new ArrayList<>();
                for (int position : positions) {
                    bounded =
                            bounded.with(
                                    Options.INPUTS, position, Input.of(Input.Form.RANGE, range));
                    settings.add(
                            new Setting(
                                    "withRange",
                                    Arrays.asList(
                                            signature.label(position),
                                            range.get(0),
                                            range.get(1))));
                }
                if (positions.stream()
                                .anyMatch(position -> rulesOut(finding.scenario(), position, range))
                        && rerun.settling(finding, bounded, finding.trial()::equals).isPresent()) {
                    finding.offering(
                            "It does not happen within these bounds. If your values have some, say so:",
                            settings);
                    return;
                }
            }
        }
    }

    private boolean isFreeNumber(int position) {
        return arguments.get(position).logicalType().is(LogicalTypeFamily.NUMERIC)
                && !options.get(Options.INPUTS).containsKey(position);
    }
}
