package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.RetractionBeforeMerge;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether an aggregate can serve a plan, and which of a scenario's steps the plan gets. */
final class Applicability {
    private final AggregateSession session;
    private final Options options;

    Applicability(AggregateSession session) {
        this.session = session;
        this.options = session.options();
    }

    boolean merges() {
        return session.abilities().merges() && !options.ignores(Merge.class);
    }

    boolean retracts() {
        return session.abilities().retracts() && !options.ignores(Retraction.class);
    }

    /** Whatever the rows are. */
    Optional<String> whyNot(Recipe recipe) {
        boolean updating = recipe.input == Recipe.Input.UPDATING;
        Optional<String> lacking =
                recipe.query
                        .whyNot(session.aggregate())
                        .or(
                                () ->
                                        session.abilities()
                                                .whyNoRetract()
                                                .filter(why -> updating || recipe.retractsFrom > 0))
                        .or(
                                () ->
                                        session.abilities()
                                                .whyNoMerge()
                                                .filter(why -> recipe.mergesFrom > 0));
        Optional<String> ignored =
                Stream.concat(
                                recipe.reliesOn.stream(),
                                Stream.of(Retraction.class).filter(law -> updating))
                        .filter(options::ignores)
                        .findFirst()
                        .map(law -> law.getSimpleName() + " is ignored");
        if (lacking.isPresent() || ignored.isPresent()) {
            return lacking.or(() -> ignored);
        } else if (recipe.reorders && options.get(Options.ORDER_SENSITIVE)) {
            return Optional.of("it reorders rows, and the function is order-sensitive");
        }
        return Optional.empty();
    }

    Optional<String> whyNot(Recipe recipe, List<Scenario> fed) {
        return whyNot(recipe).or(() -> whyNotOn(recipe, fed));
    }

    private static Optional<String> whyNotOn(Recipe recipe, List<Scenario> fed) {
        if (recipe.input == Recipe.Input.UPDATING
                && fed.stream().noneMatch(Scenario::hasRetractions)) {
            return Optional.of("the rows have no delete or update");
        } else if (fed.stream().allMatch(scenario -> scenario.size() < recipe.minimumRows)) {
            return Optional.of(
                    "it needs at least "
                            + Report.count(
                                    recipe.minimumRows,
                                    recipe.input == Recipe.Input.SURVIVORS
                                            ? "surviving row"
                                            : "row"));
        }
        return Optional.empty();
    }

    Scenario feed(Recipe recipe, Scenario scenario) {
        boolean retractsLocally =
                recipe.mergesFrom > 0 && options.ignores(RetractionBeforeMerge.class);
        // When a group's last row goes, Flink leaves the output of emitUpdateWithRetract standing.
        boolean leavesOutputBehind =
                session.aggregate().emitsUpdates()
                        && scenario.untilEmpty().size() < scenario.size();
        return recipe.input == Recipe.Input.SURVIVORS
                        || !retracts()
                        || retractsLocally
                        || leavesOutputBehind
                ? scenario.survivors()
                : scenario;
    }
}
