package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.Aging;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.laws.cost.RowSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.types.RowKind;

/**
 * Advice where an aggregate throws once a view's entry has expired, and its accumulator has not.
 */
final class ExpiryAdvice {
    private ExpiryAdvice() {}

    static Optional<String> of(AggregateSession session) {
        if (!session.aggregate().format().hasDataViews()) {
            return Optional.empty();
        }
        return RowSeries.of(session, RowSeries.Counts.UP_TO_TEN).stream()
                .flatMap(
                        series -> {
                            List<Step> next =
                                    new ArrayList<>(
                                            Scenario.inserting(List.of(series.at(2), series.at(0)))
                                                    .steps());
                            if (session.abilities().retracts()) {
                                next.add(new Step(RowKind.DELETE, series.at(0), 0));
                            }
                            return next.stream()
                                    .filter(step -> failure(session, series, step, false).isEmpty())
                                    .flatMap(step -> failure(session, series, step, true).stream());
                        })
                .findFirst();
    }

    /** The second row keeps the accumulator alive, and the entries that it writes. */
    private static Optional<String> failure(
            AggregateSession session, RowSeries series, Step next, boolean expires) {
        Step first = new Step(RowKind.INSERT, series.at(0), 0);
        Step second = new Step(RowKind.INSERT, series.at(1), 0);
        try {
            Accumulation group = session.groupByAccumulation("accumulator", Storage.HEAP);
            group.apply(first);
            group.states().forEach(Aging::age);
            group.apply(second);
            if (expires) {
                group.states().forEach(Aging::expire);
            }
            group.apply(next);
            group.value();
            return Optional.empty();
        } catch (FunctionFailure failure) {
            return Optional.of(
                    String.format(
                            "After %s %s, the entries of the first row expire. At %s it %s\n"
                                    + "Under a state TTL each entry of a data view expires by itself. Expect any to be missing. %s",
                            first,
                            second,
                            next,
                            failure.describe(),
                            Manual.see("production.md#viewexpiry")));
        }
    }
}
