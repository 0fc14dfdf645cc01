package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A retraction does not say which of several equal rows it means, so to an order-sensitive function
 * the surviving rows can rightly appear in several orders.
 */
final class SurvivorOrders {
    private static final int MOST_TRIED = 200;
    private static final int MOST_ROWS = 1000;
    private static final Verdict TOO_MANY =
            Verdict.undecided("its rows can remain in too many orders");

    private final List<Struct> added;
    private final Predicate<List<Struct>> test;
    private final Map<Struct, Integer> toKeep = new HashMap<>();
    private final Map<Struct, Integer> toDrop = new HashMap<>();
    private int tried;

    private SurvivorOrders(Scenario scenario, Predicate<List<Struct>> test) {
        this.added = scenario.addedRows();
        this.test = test;
        scenario.survivingRows().forEach(row -> toKeep.merge(row, 1, Integer::sum));
        scenario.steps().stream()
                .filter(step -> !step.adds())
                .forEach(step -> toDrop.merge(step.row(), 1, Integer::sum));
    }

    /**
     * A pass if some order gives the result. Undecided if there are too many to rule them all out.
     */
    static Optional<Verdict> inAnother(Scenario scenario, Predicate<List<Struct>> test) {
        List<Struct> rows = scenario.addedRows();
        if (rows.size() > MOST_ROWS) {
            return Optional.of(TOO_MANY).filter(unused -> new HashSet<>(rows).size() < rows.size());
        }
        SurvivorOrders orders = new SurvivorOrders(scenario, test);
        return orders.search(0, new ArrayList<>())
                ? Optional.of(orders.hasGivenUp() ? TOO_MANY : Verdict.PASSED)
                : Optional.empty();
    }

    private boolean hasGivenUp() {
        return tried > MOST_TRIED / Math.max(1, added.size() / 10);
    }

    private boolean search(int index, List<Struct> kept) {
        if (index == added.size()) {
            tried++;
            return hasGivenUp() || test.test(kept);
        }
        Struct row = added.get(index);
        if (spending(toDrop, row, () -> search(index + 1, kept))) {
            return true;
        }
        kept.add(row);
        boolean found = spending(toKeep, row, () -> search(index + 1, kept));
        kept.remove(kept.size() - 1);
        return found;
    }

    private static boolean spending(Map<Struct, Integer> budget, Struct row, BooleanSupplier rest) {
        boolean found = budget.merge(row, -1, Integer::sum) >= 0 && rest.getAsBoolean();
        budget.merge(row, 1, Integer::sum);
        return found;
    }
}
