package dev.udfkit.testkit.internal.core.scenario;

/** One way in which a trial can vary how it runs a scenario. The simplest is 0. */
public final class Choice {
    private final String name;
    final int options;

    public Choice(String name, int options) {
        this.name = name;
        this.options = options;
    }

    @Override
    public String toString() {
        return name;
    }
}
