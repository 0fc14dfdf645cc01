package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Shapes;
import java.util.ArrayList;
import java.util.List;

/** {@code eval} and {@code accumulate} must have the result and first parameter of their kind. */
public final class SignatureCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        List<Problem> problems = new ArrayList<>();
        int declared = 0;
        for (ReflectedMethod method : function.mainMethods()) {
            if (method.bridged() == null || method.element().equals(method.bridged())) {
                declared++;
                if (method.element().isVarArgs() && !method.isVarArgs()) {
                    String owner = Mirrors.ownerOf(method.element()).getSimpleName().toString();
                    reporter.report(
                            FindingKind.LOST_VARARGS.at(
                                    function.element(),
                                    "Because "
                                            + owner
                                            + " is not public, javac repeats its method here as "
                                            + method
                                            + ". Flink silently takes that for a function of one array.",
                                    "Make " + owner + " public."));
                }
                String fault =
                        Shapes.faultOf(
                                function,
                                method.bridged() == null
                                        ? method
                                        : new ReflectedMethod(
                                                function.mirrors(), method.element(), null));
                if (fault != null) {
                    problems.add(
                            FindingKind.WRONG_SIGNATURE.at(
                                    method.element(),
                                    method
                                            + " "
                                            + fault
                                            + ", so Flink rejects queries that call it.",
                                    "Write: "
                                            + Shapes.expected(
                                                    function,
                                                    function.kind().mainMethod(),
                                                    method.element())));
                }
            }
        }
        // Under its own type inference a function may have overloads that Flink never picks.
        if (inference.isReflective()
                || function.kind() == FlinkBase.ASYNC_SCALAR
                || (problems.size() == declared && !function.isSpecialized())) {
            for (Problem problem : problems) {
                reporter.report(problem);
            }
        }
    }
}
