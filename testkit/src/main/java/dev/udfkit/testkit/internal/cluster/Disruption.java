package dev.udfkit.testkit.internal.cluster;

/** What happens to a job when its source reaches {@link Event#PAUSE}. */
public enum Disruption {
    NONE,
    /** A checkpoint, then the script's {@link Event#CRASH}. */
    CRASH,
    /** A stop with a savepoint, then a new job with one more subtask. */
    SAVEPOINT
}
