package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** However the rows are split and the parts merged, the result is the same. */
public final class Merge extends LawCheck<AggregateSession> {
    /** One by one, all at once, or pairwise. */
    private static final Choice TREE = new Choice("tree", 3);

    /** None, an empty part first, one in the middle, or more rows after the merge. */
    private static final Choice TWIST = new Choice("twist", 4);

    private static final Choice READABLE_ONCE = new Choice("readable once", 2);
    private static final Choice REVERSED = new Choice("reversed", 2);

    Merge(AggregateSession session) {
        super(
                session,
                "gives a wrong result after a merge.",
                session.aggregate().isSql()
                        ? "Two-phase aggregation, batch, and HOP, CUMULATE and SESSION windows all merge. Either side may be empty.\nAdd every field of every other accumulator to the first, in one pass over the iterable."
                        : "Session windows merge when a row bridges two of them.\nReturn an accumulator that holds every field of both sides.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        int tree = scenario.chosen(TREE);
        int twist = scenario.chosen(TWIST);
        boolean readableOnce = scenario.has(READABLE_ONCE) && session.aggregate().isSql();

        List<List<Step>> runs = new ArrayList<>(scenario.runs());
        List<Step> afterwards =
                twist == 3 && runs.size() > 1 ? runs.remove(runs.size() - 1) : List.of();
        // DataStream merges only windows that hold rows.
        if (session.aggregate().isSql() && (twist == 1 || twist == 2 || runs.size() == 1)) {
            runs.add(twist == 2 ? (runs.size() + 1) / 2 : 0, List.of());
        }
        List<Accumulation> parts = new ArrayList<>();
        runs.forEach(
                run ->
                        parts.add(
                                session.filledAccumulation(
                                        "part " + (parts.size() + 1), Storage.OBJECT, run)));
        if (scenario.has(REVERSED) && !session.options().get(Options.ORDER_SENSITIVE)) {
            Collections.reverse(parts);
        }

        Accumulation whole = tree == 2 ? pairwise(parts, readableOnce) : parts.get(0);
        List<Accumulation> rest = parts.subList(1, parts.size());
        if (tree == 0) {
            rest.forEach(part -> whole.merge(List.of(part), readableOnce));
        } else if (tree == 1 && !rest.isEmpty()) {
            whole.merge(rest, readableOnce);
        }
        whole.applyAll(afterwards);
        return judge.isResultOf(scenario, whole.value());
    }

    private static Accumulation pairwise(List<Accumulation> parts, boolean readableOnce) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Accumulation left = pairwise(parts.subList(0, parts.size() / 2), readableOnce);
        left.merge(
                List.of(pairwise(parts.subList(parts.size() / 2, parts.size()), readableOnce)),
                readableOnce);
        return left;
    }

    @Override
    List<Scenario> near(Scenario scenario) {
        List<Scenario> near = super.near(scenario);
        if (scenario.survivors().size() > 0) {
            near.addAll(shape().variantsOf(scenario.survivors()));
        }
        return near;
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.choosing(TREE, TWIST, READABLE_ONCE, REVERSED);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return session.abilities().whyNoMerge();
    }

    @Override
    int scenarios(int share) {
        return 2 * share;
    }

    @Override
    int largeGroups() {
        return 3;
    }

    @Override
    boolean readsOnlyAtTheEnd() {
        return true;
    }
}
