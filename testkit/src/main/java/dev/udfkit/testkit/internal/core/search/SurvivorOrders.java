package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A retraction does not say which of several equal rows it means, so to an order-sensitive function
 * the surviving rows can rightly appear in several orders.
 */
final class SurvivorOrders {
    private static final int MOST_TRIED = 200;
    private static final int MOST_ROWS = 1000;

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

    /** Also true if there are too many orders to rule them all out. */
    static boolean anyMatch(Scenario scenario, Predicate<List<Struct>> test) {
        List<Struct> rows = scenario.addedRows();
        if (rows.size() > MOST_ROWS) {
            return new HashSet<>(rows).size() < rows.size();
        }
        return new SurvivorOrders(scenario, test).search(0, new ArrayList<>());
    }

    private boolean search(int index, List<Struct> kept) {
        if (index == added.size()) {
            return ++tried > MOST_TRIED / Math.max(1, added.size() / 10) || test.test(kept);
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
