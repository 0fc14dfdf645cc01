package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.code.probe.ReachedCode;
import dev.udfkit.testkit.internal.code.probe.ReturnedValues;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Callee;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fails a run in which the laws hold only because they have put nothing to the test. */
final class EvidenceCheck {
    /** With fewer scenarios, equal results may be chance. */
    private static final int ENOUGH_FOR_VARIETY = 200;

    private final Subject subject;
    private final Options options;
    private final Ledger ledger;
    private final Map<Target, Map<Scenario, @Nullable Object>> results;

    /**
     * @param results the first few different ones of each overload
     */
    EvidenceCheck(
            Subject subject,
            Options options,
            Ledger ledger,
            Map<Target, Map<Scenario, @Nullable Object>> results) {
        this.subject = subject;
        this.options = options;
        this.ledger = ledger;
        this.results = results;
    }

    /**
     * @param thorough whether the search for inputs has had its whole budget
     */
    void require(Optional<ReachedCode> reached, boolean thorough) {
        if (!ledger.hasComparedRows()) {
            String why = " is ignored or had nothing to compare, so nothing was checked.";
            ledger.add(new Finding("", "Every law that applies to " + subject.name() + why));
            return;
        }
        List<@Nullable Object> seen =
                results.values().stream()
                        .flatMap(some -> some.values().stream())
                        .distinct()
                        .collect(toList());
        Signature signature = results.keySet().iterator().next().signature();
        boolean chosenByTheTest =
                IntStream.range(0, signature.arguments().size())
                                .allMatch(
                                        subject.kind().aggregates()
                                                ? this::isConstant
                                                : options::supplies)
                        && (!subject.kind().aggregates() || !signature.arguments().isEmpty());
        if (!chosenByTheTest
                && reached.map(ReachedCode::coverage).filter(Coverage::isPoor).isPresent()) {
            ledger.note("to reach more of its lines, give real values with withSamples(...)");
        }
        boolean enough = ledger.scenarios() >= ENOUGH_FOR_VARIETY || !Seed.fixesTheCount();
        boolean emitsLast =
                results.keySet().stream()
                        .anyMatch(
                                target ->
                                        target instanceof Callee
                                                && ((Callee) target).hasEmittedLast());
        if (seen.size() == 1
                && enough
                && !emitsLast
                && !reached.filter(code -> isConstantByDesign(code, seen.get(0))).isPresent()) {
            String gave =
                    signature.call().isPresent()
                            ? "every timeline gave "
                            : subject.kind().aggregates()
                                    ? "every group gave "
                                    : "every call gave ";
            boolean noRows =
                    subject.kind() != FunctionKind.SCALAR
                            && seen.get(0) != null
                            && PlainValues.leaves(seen.get(0)).findAny().isEmpty();
            String reason = gave + (noRows ? "no rows" : ValueText.of(seen.get(0)));
            if (chosenByTheTest) {
                ledger.note(reason);
            } else {
                ledger.add(Unproven.because(reason, subject.name(), signature, options));
            }
        } else if (thorough
                && enough
                && !chosenByTheTest
                && reached.filter(code -> code.answers().lackTheMainPath(seen.size()))
                        .isPresent()) {
            ledger.add(
                    Unproven.because(
                            "no call got past its guards and handlers to a computed answer",
                            subject.name(),
                            signature,
                            options));
        }
    }

    private boolean isConstant(int position) {
        Input input = options.get(Options.INPUTS).get(position);
        return input != null && input.form() == Input.Form.CONSTANT;
    }

    /** Where the answer is emitted or completed, only the lines can tell. */
    private static boolean isConstantByDesign(ReachedCode code, @Nullable Object answer) {
        ReturnedValues answers = code.answers();
        return answers.areKnown()
                ? answers.areAlways(answer)
                : code.emitsNothingByDesign()
                        || (code.coverage().linesNotRun().isEmpty()
                                && PlainValues.leaves(answer).anyMatch(Objects::nonNull));
    }
}
