package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Shapes;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** A misspelt optional method is no method at all to Flink. */
public final class NearMissCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (function.kind().isAggregating()) {
            checkAggregate(
                    function,
                    "retract",
                    "It will refuse updating input and bounded OVER windows.",
                    reporter);
            checkAggregate(
                    function,
                    "merge",
                    "It will refuse session and hopping windows, and silently aggregate in one phase.",
                    reporter);
        } else if (function.kind() == FlinkBase.PROCESS_TABLE
                && function.methods("onTimer").isEmpty()) {
            for (ExecutableElement method : function.declaredMethods()) {
                if (Spelling.isTypo(method.getSimpleName().toString(), "onTimer")
                        && !Syntax.mayBeHelper(function.sources(), method)) {
                    reporter.report(
                            FindingKind.NEAR_MISS.at(
                                    method,
                                    "Flink calls only a public method named onTimer, so timers will fire without effect.",
                                    "Declare it as: public void onTimer(...)"));
                }
            }
        }
    }

    private static void checkAggregate(
            FunctionClass function, String intended, String effect, Reporter reporter) {
        if (function.declares(intended)) {
            return;
        }
        for (ExecutableElement method : function.declaredMethods()) {
            String written = method.getSimpleName().toString();
            if (Spelling.resembles(written, intended)
                    && method.getModifiers().contains(Modifier.PUBLIC)
                    && !method.getParameters().isEmpty()
                    && function.classOf(method.getParameters().get(0).asType())
                            .equals(function.classOf(function.accumulatorType()))
                    && !Syntax.mayBeHelper(function.sources(), method)) {
                reporter.report(
                        FindingKind.NEAR_MISS.at(
                                method,
                                "Flink looks for '"
                                        + intended
                                        + "' and never calls '"
                                        + written
                                        + "'. "
                                        + effect,
                                "Rename it: "
                                        + (intended.equals("merge")
                                                ? MergeCheck.expected(function)
                                                : Shapes.expected(function, intended, method))));
            }
        }
    }
}
