package dev.udfkit.testkit.verdicts;

/** Wrong: its retract does nothing. */
public class StdDevIgnoresRetract extends NaiveVariance {
    @Override
    public void retract(Acc acc, Double value) {}

    @Override
    public Double getValue(Acc acc) {
        return acc.n == 0 ? null : Math.sqrt(Math.max(0, super.getValue(acc)));
    }
}
