package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.IntStream;

/** What kind of scenarios a law needs. */
public final class Shape {
    /** Inserts that may hold NULLs, with numbers that cause no rounding. */
    public static final Shape INSERTS =
            new Shape(false, false, Nulls.SOME, Numbers.SAFE, Integer.MAX_VALUE, List.of());

    final boolean retractions;
    final boolean residues;
    final Nulls nulls;
    final Numbers numbers;
    final int maxSteps;
    final List<Choice> choices;

    private Shape(
            boolean retractions,
            boolean residues,
            Nulls nulls,
            Numbers numbers,
            int maxSteps,
            List<Choice> choices) {
        this.retractions = retractions;
        this.residues = residues;
        this.nulls = nulls;
        this.numbers = numbers;
        this.maxSteps = maxSteps;
        this.choices = choices;
    }

    public Shape withRetractions(boolean wanted) {
        return new Shape(wanted, residues, nulls, numbers, maxSteps, choices);
    }

    /**
     * Also groups of inexact fractions that are emptied again, where a sum does not return to 0.
     */
    public Shape withResidues() {
        return new Shape(true, true, nulls, numbers, maxSteps, choices);
    }

    public Shape withoutNulls() {
        return new Shape(retractions, residues, Nulls.NONE, numbers, maxSteps, choices);
    }

    public Shape withManyNulls() {
        return new Shape(retractions, residues, Nulls.MANY, numbers, maxSteps, choices);
    }

    /** Also huge and inexact numbers, for a law that rounding cannot upset. */
    public Shape withAnyNumbers() {
        return new Shape(retractions, residues, nulls, Numbers.ANY, maxSteps, choices);
    }

    public Shape withSmallNumbers() {
        return new Shape(retractions, residues, nulls, Numbers.SMALL, maxSteps, choices);
    }

    public Shape upTo(int steps) {
        return new Shape(retractions, residues, nulls, numbers, Math.min(maxSteps, steps), choices);
    }

    public Shape choosing(Choice... made) {
        return new Shape(retractions, residues, nulls, numbers, maxSteps, List.of(made));
    }

    /** Another trial's scenario in this shape, once for every combination of the choices. */
    public List<Scenario> variantsOf(Scenario scenario) {
        List<Scenario> variants = List.of(retractions ? scenario : scenario.asInserts());
        for (Choice choice : choices) {
            variants =
                    variants.stream()
                            .flatMap(
                                    variant ->
                                            IntStream.range(0, choice.options)
                                                    .mapToObj(
                                                            option -> variant.with(choice, option)))
                            .collect(toList());
        }
        return variants;
    }

    enum Nulls {
        NONE,
        SOME,
        MANY
    }

    enum Numbers {
        SMALL,
        /** Small ones if the accumulator rounds, otherwise any. */
        SAFE,
        ANY
    }
}
