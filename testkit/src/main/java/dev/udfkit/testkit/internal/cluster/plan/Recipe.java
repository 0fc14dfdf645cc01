package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.laws.AccumulatorSerialization;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.OrderIndependence;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.UntouchedArguments;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** How to force one plan, what it needs, and what it has to prove. */
final class Recipe {
    /** Which steps of a scenario the plan gets. */
    enum Input {
        SURVIVORS,
        /** All of them if the function can retract, otherwise the survivors. */
        ANY,
        /** All of them, and there must be a retraction. */
        UPDATING
    }

    /** As the public enum names it. */
    final String plan;

    /** Completes "gives a wrong result in". */
    final String title;

    final Query query;
    final Map<String, String> options = new TreeMap<>();
    final Set<Class<?>> reliesOn = new LinkedHashSet<>();
    Input input = Input.SURVIVORS;
    Disruption disruption = Disruption.NONE;
    Predicate<Scenario> reachesRetract = Scenario::hasRetractions;
    int minimumRows = 1;

    /**
     * From how many rows on the plan merges two accumulators that hold some, or 0 if it never does.
     */
    int mergesFrom;

    /** From how many rows on the plan retracts by itself, or 0 if it never does. */
    int retractsFrom;

    boolean plainest;
    boolean reorders;
    boolean tableApi;
    boolean servesTableAggregates;
    boolean reusesBuffers;

    Recipe(String plan, String title, Query query) {
        this.plan = plan;
        this.title = title;
        this.query = query;
    }

    @CanIgnoreReturnValue
    Recipe with(Map<String, String> more) {
        options.putAll(more);
        return this;
    }

    Recipe taking(Input steps) {
        input = steps;
        return this;
    }

    Recipe merging(int fromRows) {
        mergesFrom = fromRows;
        return relyingOn(Merge.class).needing(fromRows);
    }

    Recipe retracting(int fromRows) {
        retractsFrom = fromRows;
        return relyingOn(Retraction.class).needing(fromRows);
    }

    Recipe needing(int rows) {
        minimumRows = rows;
        return this;
    }

    Recipe disruptedBy(Disruption chosen) {
        disruption = chosen;
        return relyingOn(AccumulatorSerialization.class).needing(2);
    }

    Recipe relyingOn(Class<?>... laws) {
        reliesOn.addAll(Arrays.asList(laws));
        return this;
    }

    Recipe reordering() {
        reorders = true;
        return relyingOn(OrderIndependence.class);
    }

    Recipe alsoForTableAggregates() {
        servesTableAggregates = true;
        return this;
    }

    Recipe plainest() {
        plainest = true;
        return this;
    }

    Recipe inTableApi() {
        tableApi = true;
        return this;
    }

    Recipe reusingBuffers() {
        reusesBuffers = true;
        return relyingOn(UntouchedArguments.class);
    }

    Recipe retractingWhen(Predicate<Scenario> condition) {
        reachesRetract = condition;
        return this;
    }
}
