package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Makes a failing scenario small: by steps, then pairs of steps, then values, then the split. */
public final class Shrinker {
    private static final int PAIRS_UP_TO = 16;

    /** Beyond this many steps, trying to leave out each of them would take too long. */
    private static final int LARGE = 300;

    private final ScenarioGenerator generator;

    public Shrinker(ScenarioGenerator generator) {
        this.generator = generator;
    }

    /** A scenario and the way in which it fails. */
    public interface Failing {
        Scenario scenario();
    }

    /**
     * Takes the first smaller scenario that still fails, again and again.
     *
     * @param firstFailing tries candidates in order, one by one or all in one job
     * @param rounds how many times at most to call it
     */
    public <F extends Failing> F shrink(
            F failing, Function<List<Scenario>, Optional<F>> firstFailing, int rounds) {
        F smallest = failing;
        int length =
                failing.scenario().size() > LARGE
                        ? Integer.highestOneBit(failing.scenario().size())
                        : 0;
        while (length > 0 && smallest.scenario().size() > PAIRS_UP_TO) {
            Optional<F> smaller = firstFailing.apply(withShorterRuns(smallest.scenario(), length));
            smallest = smaller.orElse(smallest);
            length = smaller.isPresent() ? length : length / 2;
        }
        for (int round = 0; round < rounds && smallest.scenario().size() <= LARGE; round++) {
            Optional<F> smaller = firstFailing.apply(candidates(smallest.scenario()));
            if (smaller.isEmpty()) {
                break;
            }
            smallest = smaller.get();
        }
        return smallest;
    }

    List<Scenario> candidates(Scenario scenario) {
        List<Scenario> candidates = new ArrayList<>();
        addShorter(scenario, candidates);
        if (scenario.size() <= PAIRS_UP_TO) {
            addWithoutPairs(scenario, candidates);
            addSimplerValues(scenario, candidates);
            addSimplerSplits(scenario, candidates);
        }
        return candidates;
    }

    /** Cuts so many steps off either end of a run. That is a binary search for a threshold. */
    private static List<Scenario> withShorterRuns(Scenario scenario, int length) {
        List<Scenario> candidates = new ArrayList<>();
        int start = 0;
        for (List<Step> run : scenario.runs()) {
            for (int from :
                    run.size() < length
                            ? new int[0]
                            : new int[] {start + run.size() - length, start}) {
                List<Step> steps = new ArrayList<>(scenario.steps());
                steps.subList(from, from + length).clear();
                addUnlessEmpty(scenario.withSteps(steps), candidates);
            }
            start += run.size();
        }
        return candidates;
    }

    private static void addShorter(Scenario scenario, List<Scenario> candidates) {
        int size = scenario.size();
        for (int length = Integer.highestOneBit(size - 1); length > 0 && size > 1; length /= 2) {
            for (int start = 0; start < size; start += length) {
                List<Step> steps = new ArrayList<>(scenario.steps());
                steps.subList(start, Math.min(size, start + length)).clear();
                addUnlessEmpty(scenario.withSteps(steps), candidates);
            }
        }
    }

    /** An accumulation and its retraction often make sense only together. */
    private static void addWithoutPairs(Scenario scenario, List<Scenario> candidates) {
        for (int second = 1; second < scenario.size(); second++) {
            for (int first = 0; first < second; first++) {
                List<Step> steps = new ArrayList<>(scenario.steps());
                steps.remove(second);
                steps.remove(first);
                addUnlessEmpty(scenario.withSteps(steps), candidates);
            }
        }
    }

    /** Replaces a value wherever it occurs in its column, so that retractions still match. */
    private void addSimplerValues(Scenario scenario, List<Scenario> candidates) {
        int width = scenario.size() == 0 ? 0 : scenario.steps().get(0).row().size();
        for (int i = 0; i < width; i++) {
            int position = i;
            for (Object value :
                    scenario.steps().stream()
                            .map(step -> step.row().get(position))
                            .distinct()
                            .collect(toList())) {
                for (Object simpler : generator.simpler(position, value)) {
                    List<Step> steps = new ArrayList<>(scenario.steps());
                    steps.replaceAll(
                            step ->
                                    Objects.equals(step.row().get(position), value)
                                            ? step.withRow(step.row().with(position, simpler))
                                            : step);
                    candidates.add(scenario.withSteps(steps));
                }
            }
        }
    }

    private static void addSimplerSplits(Scenario scenario, List<Scenario> candidates) {
        for (Choice choice : scenario.choices()) {
            for (int option = 0; option < scenario.chosen(choice); option++) {
                candidates.add(scenario.with(choice, option));
            }
        }
        for (int i = 0; i < scenario.size(); i++) {
            for (int part = 0; part < scenario.steps().get(i).part(); part++) {
                List<Step> steps = new ArrayList<>(scenario.steps());
                steps.set(i, steps.get(i).withPart(part));
                candidates.add(scenario.withSteps(steps));
            }
        }
    }

    private static void addUnlessEmpty(Scenario candidate, List<Scenario> candidates) {
        if (candidate.size() > 0) {
            candidates.add(candidate);
        }
    }
}
