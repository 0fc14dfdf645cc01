package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.laws.BoundedState;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.MergeLeavesOtherSide;
import dev.udfkit.testkit.internal.laws.OrderIndependence;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.RetractionBeforeMerge;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one plan asks of one overload, as far as that is known without running a job. */
public final class PlanRequirement {
    /** Every plan relies on the other laws. */
    private static final Set<Class<?>> ONLY_SOME_RELY_ON =
            Set.of(
                    OrderIndependence.class,
                    Retraction.class,
                    BoundedState.class,
                    Merge.class,
                    RetractionBeforeMerge.class,
                    MergeLeavesOtherSide.class,
                    DataViews.class);

    private final String plan;
    private final Optional<String> whyNot;
    private final Set<Class<?>> laws;

    private PlanRequirement(String plan, Optional<String> whyNot, Set<Class<?>> laws) {
        this.plan = plan;
        this.whyNot = whyNot;
        this.laws = laws;
    }

    /** One for each plan of the overload's kind. An aggregate's abilities must be known by now. */
    public static List<PlanRequirement> of(Session<?> session) {
        if (!(session instanceof AggregateSession)) {
            return CallQuery.of(session.target()).stream()
                    .map(query -> new PlanRequirement(query.name(), Optional.empty(), Set.of()))
                    .collect(toList());
        }
        AggregateSession aggregates = (AggregateSession) session;
        Applicability applicability = new Applicability(aggregates);
        return Recipes.of(aggregates.aggregate(), applicability.merges()).stream()
                .filter(recipe -> !aggregates.aggregate().isTable() || recipe.servesTableAggregates)
                .map(
                        recipe ->
                                new PlanRequirement(
                                        recipe.plan, applicability.whyNot(recipe), laws(recipe)))
                .collect(toList());
    }

    public String plan() {
        return plan;
    }

    /** Why the overload cannot serve the plan at all. */
    public Optional<String> whyNot() {
        return whyNot;
    }

    /** Whether a function that breaks the law may go wrong in this plan. */
    public boolean reliesOn(String law) {
        return has(laws, law) || !has(ONLY_SOME_RELY_ON, law);
    }

    private static boolean has(Set<Class<?>> laws, String name) {
        return laws.stream().anyMatch(law -> law.getSimpleName().equals(name));
    }

    private static Set<Class<?>> laws(Recipe recipe) {
        Set<Class<?>> laws = new HashSet<>(recipe.reliesOn);
        // A batch job keeps its views inline.
        if (!recipe.plan.startsWith("BATCH")) {
            laws.add(DataViews.class);
        }
        if (recipe.input == Recipe.Input.UPDATING) {
            laws.add(Retraction.class);
        }
        if (laws.contains(Retraction.class)) {
            laws.add(BoundedState.class);
        }
        if (recipe.query instanceof Bundles && recipe.mergesFrom > 0) {
            laws.add(RetractionBeforeMerge.class);
        }
        return laws;
    }
}
