package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Aging;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.cost.RowSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;

/**
 * Advice where an aggregate throws once a view's entry has expired, and its accumulator has not.
 */
final class ExpiryAdvice {
    private static final int ROWS = 3;

    private ExpiryAdvice() {}

    static Optional<String> of(AggregateSession session) {
        if (!session.aggregate().format().hasDataViews()) {
            return Optional.empty();
        }
        // The entry that the accumulator points to may be that of the smallest row, or of the
        // largest.
        return RowSeries.of(session, RowSeries.Counts.UP_TO_TEN).stream()
                .flatMap(
                        series ->
                                IntStream.range(0, ROWS)
                                        .mapToObj(
                                                first ->
                                                        IntStream.range(0, ROWS)
                                                                .mapToObj(
                                                                        i ->
                                                                                series.at(
                                                                                        (first + i)
                                                                                                % ROWS))
                                                                .collect(toList())))
                .flatMap(rows -> afterTheFirstExpires(session, rows))
                .findFirst();
    }

    private static Stream<String> afterTheFirstExpires(
            AggregateSession session, List<Struct> rows) {
        List<Step> next =
                new ArrayList<>(Scenario.inserting(List.of(rows.get(2), rows.get(0))).steps());
        if (session.abilities().retracts()) {
            next.add(new Step(RowKind.DELETE, rows.get(0), 0));
        }
        return next.stream()
                .filter(step -> failure(session, rows, step, false).isEmpty())
                .flatMap(step -> failure(session, rows, step, true).stream());
    }

    /** The second row keeps the accumulator alive, and the entries that it writes. */
    private static Optional<String> failure(
            AggregateSession session, List<Struct> rows, Step next, boolean expires) {
        Step first = new Step(RowKind.INSERT, rows.get(0), 0);
        Step second = new Step(RowKind.INSERT, rows.get(1), 0);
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
                            Manual.see("laws.md#viewexpiry")));
        }
    }
}
