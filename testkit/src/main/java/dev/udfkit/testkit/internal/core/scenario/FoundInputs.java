package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** What exploring an overload has taught the generator. Only the explorer adds to it. */
public final class FoundInputs {
    final List<Struct> rows = new ArrayList<>();
    final List<Scenario> scenarios = new ArrayList<>();
    private final Map<Integer, Bounds> bounds = new TreeMap<>();
    final List<Struct> unbounded = new ArrayList<>();
    private final Map<Scenario, String> withheld = new LinkedHashMap<>();
    private List<Struct> manyRows = List.of();

    /** A row that reaches code which plain draws hardly do. Scenarios are built from such rows. */
    public void addRow(Struct row) {
        rows.add(row);
    }

    /** A scenario that has done something new. Each law runs it. */
    public void addScenario(Scenario scenario) {
        scenarios.add(scenario);
    }

    /** A row beyond the bounds that asks for little work all the same. Each law runs it. */
    public void addBeyondTheBounds(Struct row) {
        unbounded.add(row);
    }

    /** A scenario with a value that the laws leave out, to be tried once. */
    public void withhold(Scenario scenario, String value) {
        withheld.put(scenario, value);
    }

    /** Each with the kind of value that it is about. */
    public Map<Scenario, String> withheld() {
        return Collections.unmodifiableMap(withheld);
    }

    /** Distinct rows for large groups. Two thirds of them take a group past its last threshold. */
    public void setManyRows(List<Struct> many) {
        manyRows = List.copyOf(many);
    }

    List<Struct> manyRows() {
        return manyRows;
    }

    public void bound(int position, UnaryOperator<Bounds> change) {
        bounds.put(position, change.apply(bounds.getOrDefault(position, Bounds.NONE)));
    }

    /** The row with each of its arguments within its bounds. */
    public Struct bounded(Struct row) {
        Struct result = row;
        for (Map.Entry<Integer, Bounds> argument : bounds.entrySet()) {
            if (argument.getValue() != Bounds.NONE) {
                result =
                        result.with(
                                argument.getKey(),
                                argument.getValue().fold(row.get(argument.getKey())));
            }
        }
        return result;
    }
}
