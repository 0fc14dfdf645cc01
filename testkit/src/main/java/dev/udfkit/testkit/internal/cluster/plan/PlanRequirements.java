package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.PlanRequirement;
import dev.udfkit.testkit.internal.laws.BoundedState;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.MergeLeavesOtherSide;
import dev.udfkit.testkit.internal.laws.OrderIndependence;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.RetractionBeforeMerge;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out which laws each plan relies on. */
public final class PlanRequirements {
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

    private PlanRequirements() {}

    /** One for each plan of the overload's kind. An aggregate's abilities must be known by now. */
    public static List<PlanRequirement> of(Session<?> session) {
        return session.match(
                PlanRequirements::ofCalls, PlanRequirements::ofAggregate, process -> List.of());
    }

    private static List<PlanRequirement> ofCalls(CallSession session) {
        return CallQuery.of(session.target()).stream()
                .map(query -> new PlanRequirement(query.name(), Optional.empty(), allBut(Set.of())))
                .collect(toList());
    }

    private static List<PlanRequirement> ofAggregate(AggregateSession session) {
        Applicability applicability = new Applicability(session);
        List<PlanRequirement> plans =
                Recipes.of(session.aggregate(), applicability.merges()).stream()
                        .filter(
                                recipe ->
                                        !session.aggregate().isTable()
                                                || recipe.servesTableAggregates)
                        .map(
                                recipe ->
                                        new PlanRequirement(
                                                recipe.plan,
                                                applicability.whyNot(recipe),
                                                allBut(laws(recipe))))
                        .collect(toCollection(ArrayList::new));
        if (session.aggregate().format().hasDataViews()) {
            plans.add(
                    new PlanRequirement(
                            PlanRequirement.STATE_TTL,
                            Optional.empty(),
                            allBut(Set.of(DataViews.class))));
        }
        return plans;
    }

    private static Set<String> allBut(Set<Class<?>> needed) {
        return ONLY_SOME_RELY_ON.stream()
                .filter(law -> !needed.contains(law))
                .map(Class::getSimpleName)
                .collect(toSet());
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
