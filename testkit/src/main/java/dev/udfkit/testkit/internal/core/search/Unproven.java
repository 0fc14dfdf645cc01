package dev.udfkit.testkit.internal.core.search;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** The finding for a check that has put too little to the test, with the line that helps. */
public final class Unproven {
    private static final String OTHER_WAYS =
            "withValues, withGenerator, withRange and withConstant choose the values exactly.\nIf it needs a job parameter or a file, use withJobParameter or withCachedFile.\n";

    private Unproven() {}

    /** The reason completes "The check of X is inconclusive: ". */
    public static Finding because(
            String reason, String function, Signature signature, Options options) {
        return askingForValues(
                new Finding("", "The check of " + function + " is inconclusive: " + reason + "."),
                signature,
                options);
    }

    public static Finding askingForValues(Finding finding, Signature signature, Options options) {
        return finding.causedBy(Finding.UNPROVEN)
                .note(supplyValues(signature, options))
                .settledByAny(
                        hardestToGuess(signature, options)
                                .mapToObj(
                                        position ->
                                                Setting.of(
                                                        "withSamples",
                                                        signature.label(position),
                                                        Setting.TO_FILL_IN,
                                                        Setting.TO_FILL_IN))
                                .collect(toList()));
    }

    /** Names the arguments whose form is hardest to guess. */
    public static String supplyValues(Signature signature, Options options) {
        StringJoiner lines =
                new StringJoiner(
                                "\n  ",
                                "Give it a few real values, which the laws will vary:\n\n  ",
                                "\n\n")
                        .setEmptyValue("");
        hardestToGuess(signature, options)
                .forEach(
                        position ->
                                lines.add(
                                        ".withSamples("
                                                + JavaSource.of(signature.label(position))
                                                + ", "
                                                + placeholder(signature.arguments().get(position))
                                                + ")"));
        return signature
                        .call()
                        .flatMap(Unproven::constants)
                        .map(constants -> "Give it real arguments:\n\n" + constants + "\n\n")
                        .orElse("")
                + lines
                + OTHER_WAYS
                + Manual.see("inputs.md#an-honest-pass");
    }

    /** A line for each scalar argument whose value is the kit's own. */
    public static Optional<String> constants(ProcessCall call) {
        return call.scalars.stream()
                .filter(scalar -> scalar.isGuessed && scalar.value != null)
                .map(scalar -> "  .withConstant(" + JavaSource.of(scalar.name) + ", ...)")
                .reduce((above, below) -> above + "\n" + below);
    }

    private static IntStream hardestToGuess(Signature signature, Options options) {
        List<ConvertedType> arguments = signature.arguments();
        int[] free =
                IntStream.range(0, arguments.size())
                        .filter(position -> !options.supplies(position))
                        .filter(
                                position ->
                                        signature.call().stream()
                                                .flatMap(call -> call.tables.stream())
                                                .noneMatch(
                                                        table ->
                                                                table.added.contains(
                                                                        signature
                                                                                .label(position)
                                                                                .toString())))
                        .toArray();
        boolean anyText =
                Arrays.stream(free).anyMatch(position -> hasText(arguments.get(position)));
        return Arrays.stream(free).filter(position -> !anyText || hasText(arguments.get(position)));
    }

    private static boolean hasText(ConvertedType type) {
        return type.has(LogicalTypeFamily.CHARACTER_STRING)
                || type.has(LogicalTypeFamily.BINARY_STRING);
    }

    private static String placeholder(ConvertedType type) {
        if (type.logicalType().is(LogicalTypeFamily.BINARY_STRING)) {
            return "Files.readAllBytes(Path.of(\"...\"))";
        }
        return type.logicalType().is(LogicalTypeFamily.CHARACTER_STRING)
                ? "\"...\", \"...\""
                : "first, second";
    }
}
