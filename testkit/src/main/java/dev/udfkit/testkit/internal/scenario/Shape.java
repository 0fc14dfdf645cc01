package dev.udfkit.testkit.internal.scenario;

/** What kind of scenarios a law needs. */
public final class Shape {
    /** Inserts that may hold NULLs, with numbers that cause no rounding. */
    public static final Shape INSERTS = new Shape(false, true, Numbers.SAFE, Integer.MAX_VALUE);

    final boolean retractions;
    final boolean nulls;
    final Numbers numbers;
    final int maxSteps;

    private Shape(boolean retractions, boolean nulls, Numbers numbers, int maxSteps) {
        this.retractions = retractions;
        this.nulls = nulls;
        this.numbers = numbers;
        this.maxSteps = maxSteps;
    }

    public Shape withRetractions(boolean wanted) {
        return new Shape(wanted, nulls, numbers, maxSteps);
    }

    public Shape withoutNulls() {
        return new Shape(retractions, false, numbers, maxSteps);
    }

    /** Also huge and inexact numbers, for a law that rounding cannot upset. */
    public Shape withAnyNumbers() {
        return new Shape(retractions, nulls, Numbers.ANY, maxSteps);
    }

    public Shape withSmallNumbers() {
        return new Shape(retractions, nulls, Numbers.SMALL, maxSteps);
    }

    public boolean hasSmallNumbers() {
        return numbers == Numbers.SMALL;
    }

    public Shape upTo(int steps) {
        return new Shape(retractions, nulls, numbers, Math.min(maxSteps, steps));
    }

    enum Numbers {
        SMALL,
        /** Small ones if the accumulator rounds, otherwise any. */
        SAFE,
        ANY
    }
}
