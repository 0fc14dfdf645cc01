package dev.udfkit.testkit;

/** What Flink relies on in a function, and never checks. A failure opens with the law's name. */
public enum Law {
    /**
     * {@code open} and {@code close} succeed, and {@code close} stops the thread pools of {@code
     * open} and leaves other instances working.
     */
    OPEN_AND_CLOSE,
    /** A copy of the function made by Java serialization answers as the original does. */
    FUNCTION_SERIALIZATION,
    /** An accumulator without rows has a result. */
    EMPTY_ACCUMULATOR,
    /** The start value of a maximum or a minimum loses to every row. */
    START_VALUES,
    /** One group's rows do not affect another's result. */
    INDEPENDENT_GROUPS,
    /** Any value of the argument types is taken, or refused on purpose. */
    VALID_INPUT,
    /** NULL is handled wherever the argument types allow it. */
    NULL_ARGUMENTS,
    /** Results are of the declared type and arity, and hold no half of a surrogate pair. */
    RESULT_TYPE,
    /** Arguments are not changed, and byte arrays in them are not kept. */
    UNTOUCHED_ARGUMENTS,
    /** A function that claims to be deterministic gives the same answer again. */
    DETERMINISM,
    /** Reading the result changes no later result. */
    PURE_GET_VALUE,
    /** A result does not change after it has been returned. */
    STABLE_RESULT,
    /** The result is the one that the test's reference computes. */
    REFERENCE,
    /** The order of the rows does not matter. */
    ORDER_INDEPENDENCE,
    /** Retracting a row leaves what there would be without it. */
    RETRACTION,
    /** However the rows are split and the parts merged, the result is the same. */
    MERGE,
    /** A retraction counts even if it reaches a partial accumulator that never saw the row. */
    RETRACTION_BEFORE_MERGE,
    /** {@code merge} neither changes nor shares the accumulator that is merged in. */
    MERGE_LEAVES_OTHER_SIDE,
    /** The accumulator survives Flink's conversion and serialization after any step. */
    ACCUMULATOR_SERIALIZATION,
    /** Data views give the same results in heap state, in RocksDB and inline. */
    DATA_VIEWS,
    /** The updates of {@code emitUpdateWithRetract} add up to what {@code emitValue} gives. */
    INCREMENTAL_EMIT,
    /** What a scalar, table or lookup function has returned does not change at a later call. */
    FRESH_RESULTS,
    /** While rows come and go and their number stays the same, the state does not grow. */
    BOUNDED_STATE,
    /** Instances on several threads, and calls in flight together, answer as one does alone. */
    THREAD_SAFETY,
    /** A function that claims to be deterministic gives the same results on another day. */
    WALL_CLOCK,
    /** Results are the same whatever the JVM's default time zone. */
    DEFAULT_TIME_ZONE,
    /** After {@code close}, no thread of the function's is alive, and what it opened is closed. */
    NO_LEAKS,
    /** It answers the same from a jar, in a class loader where no constructor has run. */
    CLASS_LOADING,
    /** One key's rows do not change a process table function's output for another key. */
    INDEPENDENT_KEYS,
    /** A restore at any step does not change a process table function's output. */
    RECOVERY,
    /** A process table function gives the same output on RocksDB as on the heap. */
    STATE_BACKENDS,
    /**
     * A process table function retracts only what it has emitted, and keeps to its changelog mode.
     */
    VALID_CHANGELOG,
    /** Once the rows have ended, so do a process table function's timers. */
    TIMERS_END;

    /** The name in failures and in the manual, such as {@code RetractionBeforeMerge}. */
    @Override
    public String toString() {
        return ConstantNames.of(this);
    }
}
