package dev.udfkit.testkit.internal.laws;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.value.Bag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.types.Row;

/**
 * Holds a process table function to the test's reference, which takes one key's rows in the order
 * of their times.
 */
final class TimelineReference {
    private static final int MOST_ORDERS = 24;

    private final ProcessSession session;
    private final Timelines timelines;
    private final Judge judge;
    private final Function<List<Object[]>, List<?>> reference;
    private final List<ConvertedType> tables;

    /** The function gives the reference's rows as plain values. */
    TimelineReference(ProcessSession session, Function<List<Object[]>, List<?>> reference) {
        this.session = session;
        this.timelines = session.timelines();
        this.judge = new Judge(session);
        this.reference = reference;
        this.tables =
                session.call().tables.stream()
                        .map(
                                table ->
                                        new ConvertedType(
                                                table.type,
                                                session.target().subject().classLoader()))
                        .collect(toList());
    }

    /**
     * A reference knows nothing of late rows and expiry. It gets one key, since another law is
     * about the others.
     */
    Verdict verify(Scenario generated) {
        Scenario onTime =
                timelines.withoutLateRows(Timelines.without(ProcessCall.ELAPSE, generated));
        Scenario scenario = timelines.ofOneKey(onTime);
        boolean sorts =
                session.call().onTime
                        && !session.options()
                                .get(Options.IGNORED_ADVICE)
                                .containsKey(ArrivalOrder.class.getSimpleName());
        Scenario fed =
                sorts || !session.call().onTime ? scenario : Timelines.inTimeOrder(scenario, false);
        List<Step> rows = Timelines.keeping(fed, Timelines::isRow).survivors().steps();
        TimelineRun run = session.playOut(fed);
        if (run.cutAt().isPresent() || Timelines.keeping(fed, Timelines::isRow).size() == 0) {
            return run.cutAt().isPresent()
                    ? TimelineLaw.NO_END
                    : Verdict.undecided("no row is on time");
        }
        Bag actual = session.process().ownColumnsOf(run.result());
        List<Step> ordered =
                session.call().onTime
                        ? Timelines.inTimeOrder(new Scenario(rows), false).steps()
                        : rows;
        Verdict verdict = judge.meetsReference(answer(ordered), actual, fed, true);
        if (!verdict.fails() || !sorts) {
            return verdict;
        }
        List<List<Step>> orders = ordersOfTies(ordered);
        return orders.size() > MOST_ORDERS
                ? Verdict.undecided("too many of its rows have equal times")
                : orders.stream()
                                .anyMatch(
                                        order ->
                                                !judge.meetsReference(
                                                                answer(order), actual, fed, true)
                                                        .fails())
                        ? Verdict.PASSED
                        : verdict;
    }

    private Bag answer(List<Step> rows) {
        return Bag.of(
                reference.apply(
                        rows.stream().map(step -> new Object[] {asRow(step)}).collect(toList())));
    }

    private Row asRow(Step step) {
        Row converted =
                (Row)
                        requireNonNull(
                                tables.get(Timelines.event(step)).toJava(timelines.valuesOf(step)));
        if (tables.size() == 1) {
            return converted;
        }
        Row named = Row.withNames();
        timelines
                .tableOf(step)
                .columns()
                .forEach(column -> named.setField(column, converted.getField(column)));
        named.setField("table", timelines.tableOf(step).name);
        return named;
    }

    /** Rows with equal times have no order. It stops once there are too many. */
    private static List<List<Step>> ordersOfTies(List<Step> rows) {
        List<List<Step>> orders = List.of(List.of());
        for (Step row : rows) {
            List<List<Step>> longer = new ArrayList<>();
            for (List<Step> order : orders) {
                for (int at = order.size();
                        at == order.size()
                                || (at >= 0
                                        && Timelines.time(order.get(at)) == Timelines.time(row));
                        at--) {
                    List<Step> next = new ArrayList<>(order);
                    next.add(at, row);
                    longer.add(next);
                }
            }
            orders = longer;
            if (orders.size() > MOST_ORDERS) {
                break;
            }
        }
        return orders;
    }
}
