package dev.udfkit.runner.internal;

import java.io.Serializable;

/** A class that is a function, or looks like one but has lost a superclass. */
final class Candidate implements Serializable {
    final Code code;
    final String name;

    /** Whether Flink SQL would call it, and not only the DataStream API. */
    final boolean isSql;

    /** Whether another function extends it. */
    boolean isBase;

    Candidate(Code code, String name, boolean isSql) {
        this.code = code;
        this.name = name;
        this.isSql = isSql;
    }

    /** Java, Kotlin and Scala all put a number in the name of such a class. */
    boolean isAnonymous() {
        return name.matches(".*\\$\\d.*");
    }
}
