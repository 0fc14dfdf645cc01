package dev.udfkit.testkit.internal.core.result;

import java.util.Locale;

/** What is known of a function, a query or a jar, worst first. */
public enum Grade {
    WRONG("A result is wrong or depends on the plan, something leaks, or Flink rejects it."),
    CRASH("An everyday input fails the job."),
    FRAGILE("It goes wrong only on NULL or on an odd input."),
    CHANGED("It differs from the released version, and running jobs will notice."),
    INCONCLUSIVE("No fault was found, but too little ran for that to mean much."),
    NOT_RUN("Left out on purpose, so nothing is known."),
    KNOWN("Its findings are in the baseline."),
    ADVICE("The checks hold, and something is worth a look."),
    PASSED("The checks hold.");

    public final String meaning;

    Grade(String meaning) {
        this.meaning = meaning;
    }

    public boolean isFault() {
        return compareTo(FRAGILE) <= 0;
    }

    /**
     * Whether a finding of this grade fails a build that fails on the other. Only a baseline
     * accepts a change.
     */
    public boolean failsOn(Grade mildest) {
        return this == CHANGED || (this != NOT_RUN && this != KNOWN && compareTo(mildest) <= 0);
    }

    public String style() {
        return toString().replace(' ', '-');
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
