package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.expressions.Expression;

/**
 * A query that forces an aggregate into one of Flink's operators, with the layout of rows that
 * makes the operator retract or merge. It gives one result for each key and slot: a window, a
 * frame, or the whole group.
 */
abstract class Query {
    /** The name under which the function is registered. */
    static final String FUNCTION = "f";

    static final String WITNESS = "witness";

    enum Clock {
        NONE,
        EVENT_TIME,
        PROCESSING_TIME
    }

    /** Selects the key, the slot, the witness and the function, in that order. */
    abstract String sql(String arguments);

    /** Where and when the source emits each step. */
    abstract List<Placement> place(Scenario scenario);

    /** The steps behind each slot's result. A slot that is not listed must have no row. */
    abstract Map<Object, List<Step>> slots(List<Placement> placements);

    /** The same query in the Table API: key, slot, any constant, then the result's columns. */
    Table table(Table input, ApiExpression call, ApiExpression[] resultColumns, boolean flat) {
        throw new UnsupportedOperationException(getClass().getSimpleName());
    }

    Clock clock() {
        return Clock.NONE;
    }

    /** What the source does after the rows of a phase. */
    List<Event> afterPhase(int phase) {
        return List.of();
    }

    /** How many rows of other keys should go first, given how many are in the split so far. */
    int padding(Scenario scenario, int emitted) {
        return 0;
    }

    Optional<String> whyNot(Aggregate aggregate) {
        return Optional.empty();
    }

    /** The rows as the plan got them, for a failure. */
    String describe(Scenario scenario) {
        return scenario.toString();
    }

    /** Names a slot in a failure. Empty for the whole group. */
    String describeSlot(Object slot) {
        return "";
    }

    /**
     * The two calls, each with the same clause after it. The witness goes first, to note the row.
     */
    static String calls(String arguments, String clause) {
        return WITNESS
                + "("
                + Columns.STEP
                + ")"
                + clause
                + ", "
                + FUNCTION
                + "("
                + arguments
                + ")"
                + clause;
    }

    static List<Step> steps(Stream<Placement> placements) {
        return placements.map(placement -> placement.step).collect(toList());
    }

    static String withTimes(List<Placement> placements) {
        return placements.stream()
                .map(placement -> placement.step + "@" + placement.second + "s")
                .collect(joining(" "));
    }

    static Expression[] selection(ApiExpression slot, ApiExpression[] resultColumns) {
        return Stream.concat(
                        Stream.of(
                                Expressions.$(Columns.KEY),
                                slot.as("_slot"),
                                Expressions.lit(0).as("_constant")),
                        Arrays.stream(resultColumns))
                .toArray(Expression[]::new);
    }
}
