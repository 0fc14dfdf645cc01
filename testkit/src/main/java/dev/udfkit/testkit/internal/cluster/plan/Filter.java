package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Collections;
import java.util.List;
import org.apache.flink.types.RowKind;

/**
 * GROUP BY with a FILTER. Each group starts with a row that the filter rejects, so accumulators
 * stay empty, and a group outlives the retraction of all that counts.
 */
final class Filter extends GroupBy {
    private final Struct nulls;

    Filter(Signature signature) {
        nulls = new Struct(Collections.nCopies(signature.arguments().size(), null));
    }

    @Override
    String sql(String arguments) {
        return select(calls(arguments, " FILTER (WHERE " + Columns.COUNTS + ")"));
    }

    @Override
    List<Placement> place(Scenario scenario) {
        Placement rejected =
                new Placement(
                        new Step(
                                RowKind.INSERT,
                                scenario.size() == 0 ? nulls : scenario.steps().get(0).row(),
                                0),
                        -1);
        rejected.counts = false;
        List<Placement> placements = Placement.of(scenario);
        placements.add(0, rejected);
        return placements;
    }

    @Override
    String describe(Scenario scenario) {
        return "one that the filter rejects, then " + scenario;
    }
}
