package dev.udfkit.testkit.internal.core.scenario;

import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The random numbers for one scenario, and what its values may be. */
public final class Draw {
    final Random random;

    /** Whether boundaries, huge numbers and inexact fractions may occur. */
    final boolean wild;

    final boolean nulls;

    /** Whether fractions are tenths, whose sums leave a rest, in place of quarters. */
    final boolean tenths;

    Draw(Random random, boolean wild, boolean nulls) {
        this(random, wild, nulls, false);
    }

    private Draw(Random random, boolean wild, boolean nulls, boolean tenths) {
        this.tenths = tenths;
        this.random = random;
        this.wild = wild;
        this.nulls = nulls;
    }

    static Draw ofTenths(Random random) {
        return new Draw(random, false, false, true);
    }

    boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }

    /** Both ends included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T extends @Nullable Object> T pick(List<T> choices) {
        return pick(random, choices);
    }

    public static <T extends @Nullable Object> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
