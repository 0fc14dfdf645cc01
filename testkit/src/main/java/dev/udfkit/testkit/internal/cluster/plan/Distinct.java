package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** GROUP BY with DISTINCT, where Flink passes on only the first and the last copy of a row. */
final class Distinct extends GroupBy {
    @Override
    String sql(String arguments) {
        return select(
                WITNESS
                        + "(DISTINCT "
                        + arguments
                        + "), "
                        + FUNCTION
                        + "(DISTINCT "
                        + arguments
                        + ")");
    }

    @Override
    Map<Object, List<Step>> slots(List<Placement> placements) {
        Set<Struct> seen = new HashSet<>();
        List<Step> distinct =
                new Scenario(steps(placements.stream()))
                        .survivors().steps().stream()
                                .filter(step -> seen.add(step.row()))
                                .collect(toList());
        return distinct.isEmpty() ? Map.of() : Map.of(WHOLE_GROUP, distinct);
    }

    /** Whether some row's last copy is retracted. */
    static boolean reachesRetract(Scenario scenario) {
        Map<Struct, Integer> copies = new HashMap<>();
        return scenario.steps().stream()
                .anyMatch(
                        step -> copies.merge(step.row(), step.adds() ? 1 : -1, Integer::sum) == 0);
    }

    @Override
    Optional<String> whyNot(Aggregate aggregate) {
        List<ConvertedType> arguments = aggregate.signature().arguments();
        if (arguments.isEmpty()) {
            return Optional.of("it has no arguments");
        }
        boolean comparedByValue =
                arguments.stream()
                        .map(ConvertedType::logicalType)
                        .allMatch(
                                type ->
                                        type.is(LogicalTypeFamily.PREDEFINED)
                                                && !type.is(LogicalTypeFamily.BINARY_STRING));
        return comparedByValue
                ? Optional.empty()
                : Optional.of("Flink does not compare all of its argument types by value");
    }
}
