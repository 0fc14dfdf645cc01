package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.text.Report;
import java.util.Random;
import java.util.SplittableRandom;

/** The system properties that steer generated scenarios. */
public final class Seed {
    private static final long DEFAULT = 7919;

    private Seed() {}

    public static long current() {
        return property("udfkit.seed", DEFAULT);
    }

    /**
     * Each purpose has random numbers of its own, so skipping one law does not change another's
     * scenarios.
     */
    public static Random randomFor(String purpose) {
        return new Random(new SplittableRandom(current() * 31 + purpose.hashCode()).nextLong());
    }

    /** How many scenarios to run, given the usual number. */
    public static int scenarios(int usual) {
        long count = property("udfkit.scenarios", usual);
        if (count < 1 || count > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "-Dudfkit.scenarios must be from 1 to "
                            + Integer.MAX_VALUE
                            + ", but is "
                            + count
                            + ".");
        }
        return (int) count;
    }

    /** Whether the number of scenarios is asked for, and so must not be cut. */
    public static boolean fixesTheCount() {
        return System.getProperty("udfkit.scenarios") != null;
    }

    /** The last line of a failure. */
    public static String footer(int stepsFound, int stepsShown) {
        return (stepsFound > stepsShown
                        ? "Shrunk from " + Report.count(stepsFound, "step") + ". "
                        : "")
                + replayHint();
    }

    public static String replayHint() {
        String count = System.getProperty("udfkit.scenarios");
        return "Replay with -Dudfkit.seed="
                + current()
                + (count == null ? "" : " -Dudfkit.scenarios=" + count);
    }

    private static long property(String name, long usual) {
        String text = System.getProperty(name);
        try {
            return text == null ? usual : Long.parseLong(text.trim());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "-D" + name + " must be a whole number, but is '" + text + "'.", e);
        }
    }
}
