package dev.udfkit.testkit.internal.core.result;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.ValueText;

/** The words of the advice on values that the laws leave out. */
public final class EdgeAdvice {
    public static final String NAME = "EdgeValues";

    private EdgeAdvice() {}

    /** The outcome completes a sentence that starts with the kind of value. */
    public static String describe(String value, String outcome) {
        return "With "
                + value
                + ", "
                + outcome
                + "\nHandle or refuse that value. If it cannot occur, say what can with withRange(...). "
                + Manual.see("laws.md#edgevalues");
    }

    public static String describe(String value, Finding found) {
        String result =
                found.mismatch()
                        .map(
                                wrong ->
                                        "\nFor "
                                                + found.scenario()
                                                + " it gives "
                                                + ValueText.of(wrong.actual())
                                                + ", not "
                                                + ValueText.of(wrong.expected())
                                                + ".")
                        .orElse(
                                found.failure().map(FunctionFailure::row).isPresent()
                                        ? ""
                                        : "\nIts rows are " + found.scenario() + ".");
        return describe(value, found.sentence() + result);
    }
}
