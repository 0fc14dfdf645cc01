package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** However the rows are split and the parts merged, the result is the same. */
final class Merge extends AggregateLaw {
    Merge(AggregateBench bench) {
        super(Law.MERGE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        Choices choices = new Choices(scenario.variant());
        int tree = choices.oneOf(3);
        int twist = choices.oneOf(4);
        boolean readableOnce = choices.oneOf(2) == 1 && bench.aggregate().isSql();
        boolean reversed = choices.oneOf(2) == 1 && !bench.settings().orderSensitive;

        List<List<Step>> runs = new ArrayList<>(scenario.runs());
        List<Step> afterwards =
                twist == 3 && runs.size() > 1 ? runs.remove(runs.size() - 1) : List.of();
        // DataStream merges only windows that hold rows.
        if (bench.aggregate().isSql() && (twist == 1 || twist == 2 || runs.size() == 1)) {
            runs.add(twist == 2 ? (runs.size() + 1) / 2 : 0, List.of());
        }
        List<Lane> parts = new ArrayList<>();
        runs.forEach(
                run ->
                        parts.add(
                                bench.filledLane(
                                        "part " + (parts.size() + 1), Storage.OBJECT, run)));
        if (reversed) {
            Collections.reverse(parts);
        }

        Lane whole = tree == 2 ? pairwise(parts, readableOnce) : parts.get(0);
        List<Lane> rest = parts.subList(1, parts.size());
        if (tree == 0) {
            rest.forEach(part -> whole.merge(List.of(part), readableOnce));
        } else if (tree == 1) {
            whole.merge(rest, readableOnce);
        }
        whole.applyAll(afterwards);
        bench.expectResult(scenario, whole.value());
    }

    private static Lane pairwise(List<Lane> parts, boolean readableOnce) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Lane left = pairwise(parts.subList(0, parts.size() / 2), readableOnce);
        left.merge(
                List.of(pairwise(parts.subList(parts.size() / 2, parts.size()), readableOnce)),
                readableOnce);
        return left;
    }

    @Override
    Optional<String> whyNotApplicable() {
        return bench.abilities().whyNoMerge();
    }

    @Override
    int scenarios(int share) {
        return 2 * share;
    }

    @Override
    String headline() {
        return "gives a wrong result after a merge.";
    }

    @Override
    String advice() {
        if (!bench.aggregate().isSql()) {
            return "Session windows merge when a row bridges two of them.\nReturn an accumulator that holds every field of both sides.";
        }
        return "Two-phase aggregation, batch, and HOP, CUMULATE and SESSION windows all merge. Either side may be empty.\nAdd every field of every other accumulator to the first, in one pass over the iterable.";
    }
}
