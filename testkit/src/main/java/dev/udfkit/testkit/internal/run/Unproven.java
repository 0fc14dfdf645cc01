package dev.udfkit.testkit.internal.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.flink.SqlType;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.report.Manual;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** The finding for a check that has put too little to the test, with the line that helps. */
public final class Unproven {
    /** All such findings have one remedy, so the first stands for the others. */
    public static final String CAUSE = "inconclusive";

    private Unproven() {}

    /**
     * The finding, with what to supply.
     *
     * @param reason completes "The check of X is inconclusive: "
     */
    public static Finding because(
            String reason, String function, Signature signature, Options options) {
        return new Finding("", "The check of " + function + " is inconclusive: " + reason + ".")
                .causedBy(CAUSE)
                .note(supplyValues(signature, options));
    }

    public static boolean is(Finding finding) {
        return finding.cause().equals(CAUSE);
    }

    /** Names the arguments whose form is hardest to guess. */
    public static String supplyValues(Signature signature, Options options) {
        List<Integer> free =
                IntStream.range(0, signature.arguments().size())
                        .filter(position -> !options.supplies(position))
                        .boxed()
                        .collect(toList());
        List<Integer> texts =
                free.stream()
                        .filter(
                                position ->
                                        signature
                                                        .arguments()
                                                        .get(position)
                                                        .has(LogicalTypeFamily.CHARACTER_STRING)
                                                || signature
                                                        .arguments()
                                                        .get(position)
                                                        .has(LogicalTypeFamily.BINARY_STRING))
                        .collect(toList());
        String lines =
                (texts.isEmpty() ? free : texts)
                        .stream()
                                .map(
                                        position ->
                                                "\n  .withSamples("
                                                        + position
                                                        + ", "
                                                        + placeholder(
                                                                signature.arguments().get(position))
                                                        + ")")
                                .collect(joining());
        return (lines.isEmpty()
                        ? ""
                        : "Give it a few real values, which the laws will vary:\n" + lines + "\n\n")
                + "withValues(position, ...), withGenerator, withRange and withConstant choose the values exactly.\nIf it needs a job parameter or a file, use withJobParameter or withCachedFile.\n"
                + Manual.see("inputs.md#an-honest-pass");
    }

    private static String placeholder(SqlType type) {
        if (type.logicalType().is(LogicalTypeFamily.BINARY_STRING)) {
            return "Files.readAllBytes(Path.of(\"...\"))";
        }
        return type.logicalType().is(LogicalTypeFamily.CHARACTER_STRING)
                ? "\"...\", \"...\""
                : "first, second";
    }
}
