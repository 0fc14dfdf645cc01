package dev.udfkit.testkit;

/**
 * What may well be a fault, but breaks no {@link Law}. Advice prints with a pass. A test can
 * silence it with {@link FunctionAssert#ignoring(Advice, String)}, or make it fail with {@link
 * FunctionAssert#failingOn}.
 */
public enum Advice {
    /** Whole-number arithmetic on the arguments overflows without a word. */
    WRAP_AROUND;

    /** The name in reports and in the manual, such as {@code WrapAround}. */
    @Override
    public String toString() {
        return Names.of(this);
    }
}
