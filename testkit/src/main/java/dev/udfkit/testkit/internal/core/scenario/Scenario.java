package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.types.RowKind;

/** The changelog of one group. Every retraction in it takes back a row that is there. */
public final class Scenario {
    private final List<Step> steps;
    private final Map<Choice, Integer> choices;

    /** Leaves out retractions of rows that are not there, so any list of steps makes a scenario. */
    public Scenario(List<Step> steps) {
        this(steps, Map.of());
    }

    Scenario(List<Step> steps, Map<Choice, Integer> choices) {
        this.steps = hasRetractions(steps) ? withoutStrays(steps) : List.copyOf(steps);
        this.choices = choices;
    }

    public static Scenario inserting(List<Struct> rows) {
        return new Scenario(
                rows.stream().map(row -> new Step(RowKind.INSERT, row, 0)).collect(toList()));
    }

    public List<Step> steps() {
        return steps;
    }

    public int chosen(Choice choice) {
        return choices.getOrDefault(choice, 0);
    }

    /** For a choice between no and yes. */
    public boolean has(Choice choice) {
        return chosen(choice) != 0;
    }

    Set<Choice> choices() {
        return choices.keySet();
    }

    public int size() {
        return steps.size();
    }

    public Scenario withSteps(List<Step> changed) {
        return new Scenario(changed, choices);
    }

    public Scenario with(Choice choice, int option) {
        Map<Choice, Integer> changed = new LinkedHashMap<>(choices);
        changed.put(choice, option);
        return new Scenario(steps, changed);
    }

    /** The same rows in the same parts, with every retraction turned into an insert. */
    public Scenario asInserts() {
        return withSteps(
                steps.stream()
                        .map(step -> new Step(RowKind.INSERT, step.row(), step.part()))
                        .collect(toList()));
    }

    public boolean hasRetractions() {
        return hasRetractions(steps);
    }

    /** Every row that was ever added, in order. */
    public List<Struct> addedRows() {
        List<Struct> rows = new ArrayList<>(steps.size());
        for (Step step : steps) {
            if (step.adds()) {
                rows.add(step.row());
            }
        }
        return rows;
    }

    /** The rows that remain, in order. A retraction takes the oldest of equal rows. */
    public List<Struct> survivingRows() {
        return survivors().addedRows();
    }

    /** The same group as an insert-only input. */
    public Scenario survivors() {
        if (!hasRetractions()) {
            return this;
        }
        Map<Struct, Integer> retracted = new HashMap<>();
        for (Step step : steps) {
            if (!step.adds()) {
                retracted.merge(step.row(), 1, Integer::sum);
            }
        }
        List<Step> surviving = new ArrayList<>();
        for (Step step : steps) {
            if (step.adds() && retracted.merge(step.row(), -1, Integer::sum) < 0) {
                surviving.add(new Step(RowKind.INSERT, step.row(), step.part()));
            }
        }
        return withSteps(surviving);
    }

    /** The steps before the one that first leaves the group without rows. */
    public Scenario untilEmpty() {
        int live = 0;
        for (int i = 0; i < steps.size(); i++) {
            live += steps.get(i).adds() ? 1 : -1;
            if (live == 0) {
                return withSteps(steps.subList(0, i));
            }
        }
        return this;
    }

    /** Cuts the steps wherever their part changes. */
    public List<List<Step>> runs() {
        List<List<Step>> runs = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= steps.size(); i++) {
            if (i == steps.size() || steps.get(i).part() != steps.get(start).part()) {
                runs.add(steps.subList(start, i));
                start = i;
            }
        }
        return runs;
    }

    @Override
    public String toString() {
        return steps.isEmpty() ? "none" : steps.stream().map(Step::toString).collect(joining(" "));
    }

    private static boolean hasRetractions(List<Step> steps) {
        for (Step step : steps) {
            if (!step.adds()) {
                return true;
            }
        }
        return false;
    }

    private static List<Step> withoutStrays(List<Step> steps) {
        Map<Struct, Integer> live = new HashMap<>();
        List<Step> valid = new ArrayList<>(steps.size());
        for (Step step : steps) {
            int count = live.getOrDefault(step.row(), 0) + (step.adds() ? 1 : -1);
            if (count >= 0) {
                live.put(step.row(), count);
                valid.add(step);
            }
        }
        return Collections.unmodifiableList(valid);
    }
}
