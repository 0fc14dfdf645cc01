package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/**
 * What a job was seen to do. Without it, a right result might never have met the code in question.
 */
final class Evidence {
    static final Evidence NONE = new Evidence(0, 0, 0);

    final long retractions;
    final long merges;
    final long restoredCheckpoints;

    Evidence(long retractions, long merges, long restoredCheckpoints) {
        this.retractions = retractions;
        this.merges = merges;
        this.restoredCheckpoints = restoredCheckpoints;
    }

    Evidence plus(Evidence other) {
        return new Evidence(
                retractions + other.retractions,
                merges + other.merges,
                restoredCheckpoints + other.restoredCheckpoints);
    }

    /** What the plan should have done with these scenarios, and has not. */
    Optional<String> missing(Recipe recipe, List<Scenario> scenarios) {
        int longest = scenarios.stream().mapToInt(Scenario::size).max().orElse(0);
        boolean shouldRetract =
                scenarios.stream().anyMatch(recipe.reachesRetract)
                        || (recipe.retractsFrom > 0 && longest >= recipe.retractsFrom);
        if (shouldRetract && retractions == 0) {
            return Optional.of("Flink never called retract");
        } else if (recipe.mergesFrom > 0 && longest >= recipe.mergesFrom && merges == 0) {
            return Optional.of("Flink never merged two accumulators that both held rows");
        } else if (recipe.disruption != Disruption.NONE && restoredCheckpoints == 0) {
            return Optional.of("Flink restored no checkpoint");
        }
        return Optional.empty();
    }
}
