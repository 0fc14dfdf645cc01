package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.laws.cost.RowSeries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.RowKind;

/** Advice where a large value, once retracted, has taken the small ones with it. */
final class CancellationAdvice {
    /** For each type a small value, another, and a large one. */
    private static final Map<LogicalTypeRoot, List<Object>> VALUES =
            Map.of(
                    LogicalTypeRoot.DOUBLE, List.of(1.5, 2.5, 1e17),
                    LogicalTypeRoot.FLOAT, List.of(1.5f, 2.5f, 1e10f),
                    LogicalTypeRoot.BIGINT, List.of(1L, 2L, 100_000_000_000_000_000L),
                    LogicalTypeRoot.INTEGER, List.of(1, 2, 2_000_000_000));

    private static final Closeness VISIBLE = new Closeness(1e-3);

    private static final String REMEDY =
            ": floating point has dropped the small values for good.\nSum in a BigDecimal, or in an exact tally of the sdk. If your values are bounded, say so with withRange(...).";

    private CancellationAdvice() {}

    static Optional<String> of(AggregateSession session) {
        Signature signature = session.signature();
        if (!session.abilities().retracts()
                || session.options().ignores(Retraction.class)
                || session.options().get(Options.TIES)
                || !session.target().subject().isDeterministic()
                || !signature.accumulatesInFloatingPoint()) {
            return Optional.empty();
        }
        for (int position = 0; position < signature.arguments().size(); position++) {
            List<Object> values =
                    VALUES.get(signature.arguments().get(position).logicalType().getTypeRoot());
            if (values != null
                    && !session.options().get(Options.INPUTS).containsKey(position)
                    && !signature.literals().containsKey(position)) {
                int varied = position;
                Optional<String> loss =
                        RowSeries.of(session, RowSeries.Counts.UP_TO_TEN)
                                .flatMap(series -> loss(session, series, varied, values));
                if (loss.isPresent()) {
                    return loss;
                }
            }
        }
        return Optional.empty();
    }

    /** Only the size may be to blame: with a small value in its place, the result is right. */
    private static Optional<String> loss(
            AggregateSession session, RowSeries series, int position, List<Object> values) {
        IntFunction<Scenario> passing =
                chosen -> {
                    Struct row = series.at(2).with(position, values.get(chosen));
                    return new Scenario(
                            List.of(
                                    new Step(
                                            RowKind.INSERT,
                                            series.at(0).with(position, values.get(0)),
                                            0),
                                    new Step(
                                            RowKind.INSERT,
                                            series.at(1).with(position, values.get(1)),
                                            0),
                                    new Step(RowKind.INSERT, row, 0),
                                    new Step(RowKind.DELETE, row, 0)));
                };
        try {
            Scenario withLarge = passing.apply(2);
            return difference(session, passing.apply(1)).isPresent()
                    ? Optional.empty()
                    : difference(session, withLarge)
                            .map(results -> "After " + withLarge + " it gives " + results + REMEDY);
        } catch (FunctionFailure tooLarge) {
            return Optional.empty();
        }
    }

    private static Optional<String> difference(AggregateSession session, Scenario scenario) {
        Object expected = session.plain(scenario);
        Object actual =
                session.filledAccumulation("accumulator", Storage.OBJECT, scenario.steps()).value();
        return VISIBLE.matches(PlainValues.unordered(expected), PlainValues.unordered(actual))
                ? Optional.empty()
                : Optional.of(ValueText.of(actual) + ", not " + ValueText.of(expected));
    }
}
