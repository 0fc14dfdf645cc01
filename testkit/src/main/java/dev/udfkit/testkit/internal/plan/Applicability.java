package dev.udfkit.testkit.internal.plan;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/** Decides whether an aggregate can serve a plan, and which of a scenario's steps the plan gets. */
final class Applicability {
    private final AggregateBench bench;
    private final Aggregate aggregate;
    private final Settings settings;

    Applicability(AggregateBench bench) {
        this.bench = bench;
        this.aggregate = bench.aggregate();
        this.settings = bench.settings();
    }

    boolean merges() {
        return bench.abilities().merges() && !settings.ignoredLaws.containsKey(Law.MERGE);
    }

    boolean retracts() {
        return bench.abilities().retracts() && !settings.ignoredLaws.containsKey(Law.RETRACTION);
    }

    boolean isOfKind(Recipe recipe) {
        return !aggregate.isTable() || recipe.servesTableAggregates;
    }

    Optional<String> whyNot(Recipe recipe, List<Scenario> fed) {
        boolean updating = recipe.input == Recipe.Input.UPDATING;
        return recipe.query
                .whyNot(aggregate)
                .or(
                        () ->
                                updating || recipe.retractsFrom > 0
                                        ? bench.abilities().whyNoRetract()
                                        : Optional.empty())
                .or(() -> recipe.mergesFrom > 0 ? bench.abilities().whyNoMerge() : Optional.empty())
                .or(
                        () ->
                                settings.ignoredLaws.keySet().stream()
                                        .filter(
                                                law ->
                                                        recipe.reliesOn.contains(law)
                                                                || (updating
                                                                        && law == Law.RETRACTION))
                                        .findFirst()
                                        .map(law -> "the test ignores " + law))
                .or(
                        () ->
                                reason(
                                        recipe.reorders && settings.orderSensitive,
                                        "it reorders rows, and the function is order-sensitive"))
                .or(
                        () ->
                                reason(
                                        updating
                                                && fed.stream().noneMatch(Scenario::hasRetractions),
                                        "the rows have no delete or update"))
                .or(
                        () ->
                                reason(
                                        fed.stream()
                                                .allMatch(
                                                        scenario ->
                                                                scenario.size()
                                                                        < recipe.minimumRows),
                                        "it needs at least "
                                                + Report.count(
                                                        recipe.minimumRows,
                                                        recipe.input == Recipe.Input.SURVIVORS
                                                                ? "surviving row"
                                                                : "row")));
    }

    Scenario feed(Recipe recipe, Scenario scenario) {
        boolean retractsLocally =
                recipe.mergesFrom > 0
                        && settings.ignoredLaws.containsKey(Law.RETRACTION_BEFORE_MERGE);
        // When a group's last row goes, Flink leaves the output of emitUpdateWithRetract standing.
        boolean leavesOutputBehind =
                aggregate.emitsUpdates() && scenario.untilEmpty().size() < scenario.size();
        return recipe.input == Recipe.Input.SURVIVORS
                        || !retracts()
                        || retractsLocally
                        || leavesOutputBehind
                ? scenario.survivors()
                : scenario;
    }

    private static Optional<String> reason(boolean holds, String text) {
        return holds ? Optional.of(text) : Optional.empty();
    }
}
