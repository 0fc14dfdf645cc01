package dev.udfkit.testkit.internal.core.result;

import java.util.Locale;

/** What is known of a function, a query or a jar, worst first. */
public enum Grade {
    FAULT("A query can fail, leak, or give a wrong result."),
    INCONCLUSIVE("No fault was found, but too little ran for that to mean much."),
    NOT_RUN("Left out on purpose, so nothing is known."),
    ADVICE("The checks hold, and something is worth a look."),
    PASSED("The checks hold.");

    public final String meaning;

    Grade(String meaning) {
        this.meaning = meaning;
    }

    public String style() {
        return toString().replace(' ', '-');
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
