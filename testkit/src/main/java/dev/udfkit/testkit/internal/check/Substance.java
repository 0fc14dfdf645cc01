package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.function.Target;
import dev.udfkit.testkit.internal.law.BoundedState;
import dev.udfkit.testkit.internal.law.DefaultTimeZone;
import dev.udfkit.testkit.internal.law.EmptyAccumulator;
import dev.udfkit.testkit.internal.law.NoLeaks;
import dev.udfkit.testkit.internal.law.OpenAndClose;
import dev.udfkit.testkit.internal.law.StartValues;
import dev.udfkit.testkit.internal.law.ThreadSafety;
import dev.udfkit.testkit.internal.law.WallClock;
import dev.udfkit.testkit.internal.probe.Answers;
import dev.udfkit.testkit.internal.probe.Coverage;
import dev.udfkit.testkit.internal.probe.ReachedCode;
import dev.udfkit.testkit.internal.run.Finding;
import dev.udfkit.testkit.internal.run.Ledger;
import dev.udfkit.testkit.internal.run.Unproven;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.value.PlainValues;
import dev.udfkit.testkit.internal.value.ValueText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fails a run in which the laws hold only because they have put nothing to the test. */
final class Substance {
    /** With fewer scenarios, equal results may be chance. */
    private static final int ENOUGH_FOR_VARIETY = 200;

    private static final Set<String> WITHOUT_ROWS =
            Stream.of(
                            OpenAndClose.class,
                            EmptyAccumulator.class,
                            StartValues.class,
                            BoundedState.class,
                            ThreadSafety.class,
                            WallClock.class,
                            DefaultTimeZone.class,
                            NoLeaks.class)
                    .map(Class::getSimpleName)
                    .collect(toSet());

    private final Subject subject;
    private final Options options;
    private final Ledger ledger;
    private final Map<Target, Map<Scenario, @Nullable Object>> results;

    /**
     * @param results the first few different ones of each overload
     */
    Substance(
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
        if (WITHOUT_ROWS.containsAll(ledger.passed())) {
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
                !subject.kind().aggregates()
                        && IntStream.range(0, signature.arguments().size())
                                .allMatch(options::supplies);
        if (!chosenByTheTest
                && reached.map(ReachedCode::coverage).filter(Coverage::isPoor).isPresent()) {
            ledger.note(
                    "to reach more of its lines, give real values with withSamples(position, ...)");
        }
        boolean enough = ledger.scenarios() >= ENOUGH_FOR_VARIETY || !Seed.fixesTheCount();
        if (seen.size() == 1
                && enough
                && !reached.filter(code -> isConstantByDesign(code, seen.get(0))).isPresent()) {
            String gave = subject.kind().aggregates() ? "every group gave " : "every call gave ";
            boolean noRows =
                    subject.kind() != Kind.SCALAR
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

    /** Where the answer is emitted or completed, only the lines can tell. */
    private static boolean isConstantByDesign(ReachedCode code, @Nullable Object answer) {
        Answers answers = code.answers();
        return answers.areKnown()
                ? answers.areAlways(answer)
                : code.emitsNothingByDesign()
                        || (code.coverage().linesNotRun().isEmpty()
                                && PlainValues.leaves(answer).anyMatch(Objects::nonNull));
    }
}
