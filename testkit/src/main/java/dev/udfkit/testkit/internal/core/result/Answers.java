package dev.udfkit.testkit.internal.core.result;

import java.io.Serializable;
import java.util.Map;

/** What one overload gives for a few everyday inputs, for a person to look at. */
public final class Answers implements Serializable {
    /** Each input with its result. */
    public final Map<String, String> results;

    /** Examples that hold the function to these results. */
    public final String test;

    public Answers(Map<String, String> results, String test) {
        this.results = results;
        this.test = test;
    }
}
