package dev.udfkit.testkit.internal.laws.example;

import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Rows as a test wrote them, before any type is known. */
public final class Changelog {
    private final List<RowKind> kinds = new ArrayList<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    public void add(RowKind kind, List<@Nullable Object> literals) {
        kinds.add(kind);
        rows.add(literals);
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    /** The rows as plain values of the given types. Left-out optional arguments become NULL. */
    public List<Step> read(List<DataType> types, Literals literals, boolean padded) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            steps.add(
                    new Step(
                            kinds.get(i),
                            literals.readRow(
                                    padded
                                            ? Signature.padded(rows.get(i), types.size())
                                            : rows.get(i),
                                    types),
                            0));
        }
        return steps;
    }

    /** Refuses steps that take back a row that is not there. */
    public static Scenario asScenario(List<Step> steps) {
        Scenario scenario = new Scenario(steps);
        for (int i = 0; i < steps.size(); i++) {
            if (i == scenario.size() || !scenario.steps().get(i).equals(steps.get(i))) {
                throw new IllegalArgumentException(
                        steps.get(i)
                                + " takes back a row that is not there. Insert "
                                + steps.get(i).row()
                                + " before it.");
            }
        }
        return scenario;
    }
}
