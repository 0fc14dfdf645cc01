package dev.udfkit.testkit.internal.inputs;

import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Picks at random. */
final class Dice {
    private Dice() {}

    static <T extends @Nullable Object> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
