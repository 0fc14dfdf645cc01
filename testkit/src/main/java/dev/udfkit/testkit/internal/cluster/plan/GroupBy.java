package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.GroupedTable;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.expressions.Expression;

/** GROUP BY the key. */
class GroupBy extends Query {
    static final Object WHOLE_GROUP = 0;

    @Override
    String sql(String arguments) {
        return select(calls(arguments, ""));
    }

    @Override
    final Table table(
            Table input, ApiExpression call, ApiExpression[] resultColumns, boolean flat) {
        GroupedTable grouped = input.groupBy(Expressions.$(Columns.KEY));
        Expression[] selection = selection(Expressions.lit(WHOLE_GROUP), resultColumns);
        return flat
                ? grouped.flatAggregate(call).select(selection)
                : grouped.aggregate(call).select(selection);
    }

    @Override
    List<Placement> place(Scenario scenario) {
        return Placement.of(scenario);
    }

    /** Flink deletes a group with its last row. */
    @Override
    Map<Object, List<Step>> slots(List<Placement> placements) {
        boolean alive =
                placements.stream().mapToInt(placement -> placement.step.adds() ? 1 : -1).sum() > 0;
        return alive
                ? Map.of(
                        WHOLE_GROUP,
                        steps(placements.stream().filter(placement -> placement.counts)))
                : Map.of();
    }

    static String select(String calls) {
        return "SELECT "
                + Columns.KEY
                + ", "
                + WHOLE_GROUP
                + ", "
                + calls
                + " FROM "
                + Columns.INPUT
                + " GROUP BY "
                + Columns.KEY;
    }
}
