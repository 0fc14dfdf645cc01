package dev.udfkit.testkit.internal.core.function;

/** Where an instance of the function comes from. */
public enum Origin {
    /** Through Java serialization, as in a task. */
    COPY,
    /** Straight from the constructor or the supplier. */
    ORIGINAL
}
