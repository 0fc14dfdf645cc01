package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Argument;
import dev.udfkit.processor.internal.types.Inference;

/** Flink must be able to derive SQL types from the declarations and hints. */
public final class ExtractionCheck implements Check {

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        for (Problem problem : inference.problems()) {
            reporter.report(problem);
        }
        // Only a function with one fixed signature can be called with named arguments.
        if (inference.calls().size() == 1
                && function.mainMethods().size() == 1
                && !inference.calls().get(0).signature().isVarArgs()) {
            for (Argument argument : inference.calls().get(0).signature().arguments()) {
                String name = argument.name();
                if (name != null
                        && function.mirrors().flink().isTwoOrLater()
                        && (argument.type() != null || argument.isTable())
                        && !name.matches("[a-zA-Z_$][a-zA-Z_$0-9]*")) {
                    reporter.report(
                            FindingKind.INVALID_HINT.at(
                                    argument.location(),
                                    "'"
                                            + name
                                            + "' is not a valid argument name. Flink rejects every query that calls the function.",
                                    "Use letters, digits, _ and $, and do not start with a digit."));
                }
            }
        }
    }
}
