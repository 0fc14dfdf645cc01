package dev.udfkit.testkit.internal.law;

/** Reads a scenario's variant as a row of independent choices, each simplest at 0. */
final class Choices {
    private int remaining;

    Choices(int variant) {
        remaining = variant;
    }

    int oneOf(int count) {
        int choice = remaining % count;
        remaining /= count;
        return choice;
    }
}
