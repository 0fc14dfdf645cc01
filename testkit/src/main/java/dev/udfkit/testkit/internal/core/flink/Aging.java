package dev.udfkit.testkit.internal.core.flink;

/** The state behind a data view, under a TTL that counts from the last write of each entry. */
public interface Aging {
    /** Lets time pass, though not enough for anything to expire. */
    void age();

    /** Drops what has not been written since. */
    void expire();
}
