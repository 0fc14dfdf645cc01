package dev.udfkit.processor.oracle;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded choices for one generated class. Some classes take risks, and the rest are careful. */
final class Dice {
    private final Random random;
    private final double risk;

    Dice(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        risk = random.nextInt(4) == 0 ? 0 : 0.06 + random.nextDouble() * 0.2;
    }

    /** Whether to make a choice that Flink may refuse. Only Flink knows whether it does. */
    boolean risky() {
        return random.nextDouble() < risk;
    }

    /** Like {@link #risky}, for choices that come up often or are almost always fatal. */
    boolean reckless() {
        return risky() && oneIn(4);
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    String pick(String... options) {
        return pick(List.of(options));
    }
}
