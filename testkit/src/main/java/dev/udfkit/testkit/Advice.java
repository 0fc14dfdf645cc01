package dev.udfkit.testkit;

/**
 * What may well be a fault, but breaks no {@link Law}. Advice prints with a pass. A test can
 * silence it with {@link FunctionAssert#ignoring(Advice, String)}, or make it fail with {@link
 * FunctionAssert#failingOn}.
 */
public enum Advice {
    /**
     * Whole-number arithmetic overflows without a word. For a product that is then widened, that is
     * a fault.
     */
    WRAP_AROUND,
    /** The function's code uses the JVM's default locale. */
    DEFAULT_LOCALE,
    /** The function's code uses the JVM's default charset. */
    DEFAULT_CHARSET,
    /** The bytes of state that a row reads and writes grow with its group. */
    GROWING_COST,
    /** A part of the accumulator falls back to Kryo. */
    KRYO,
    /** Retracting a large value loses the small ones beside it. */
    CANCELLATION,
    /**
     * It goes wrong on a value that the laws leave out: NaN, an infinity, a modulus of 0, a far
     * date.
     */
    EDGE_VALUES,
    /** Its result depends on the JVM's default time zone, which its code asks for by name. */
    SYSTEM_ZONE,
    /** It throws when an entry of a data view has expired before its accumulator. */
    VIEW_EXPIRY,
    /** This version of Flink has a fault that queries with such a function can meet. */
    FLINK_FAULT,
    /**
     * A process table function uses time, but its output depends on the order in which rows arrive
     * on time.
     */
    ARRIVAL_ORDER,
    /** A late row makes a process table function emit for a time that had ended. */
    LATE_ROWS,
    /** A process table function's state stays after its last timer, and has no TTL. */
    LEFTOVER_STATE,
    /** The state of one key of a process table function grows with every row. */
    GROWING_STATE;

    /** The name in reports and in the manual, such as {@code WrapAround}. */
    @Override
    public String toString() {
        return ConstantNames.of(this);
    }
}
