package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import java.util.ArrayList;
import java.util.List;

/**
 * The derived {@code retract} of tallies gets a row's values alone, and must find from them the
 * call that added the row. The sdk's {@code Overloads} has the same rules for the planner.
 */
public final class TallyOverloadCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (!function.usesSdk()
                || !function.kind().isAggregating()
                || !function.classOf(function.accumulatorType()).equals(Names.TALLY_ACCUMULATOR)) {
            return;
        }
        List<ReflectedMethod> earlier = new ArrayList<>();
        for (ReflectedMethod overload : function.mainMethods()) {
            if (!isCallable(function.mirrors(), overload)) {
                continue;
            }
            for (ReflectedMethod other : earlier) {
                if (takes(overload, fixed(other)) || takes(other, fixed(overload))) {
                    boolean isOwn = function.element().equals(Mirrors.ownerOf(overload.element()));
                    reporter.report(
                            FindingKind.AMBIGUOUS_RETRACTION.at(
                                    (isOwn ? overload : other).element(),
                                    other
                                            + " and "
                                            + overload
                                            + " take the same number of arguments, which is all that retract can tell them by. The sdk refuses the function when a query is planned.",
                                    "Write one accumulate for both, and give it a @FunctionHint for each signature."));
                }
            }
            if (confusesNulls(overload) && function.infersOwnTypes()) {
                reporter.report(
                        FindingKind.AMBIGUOUS_RETRACTION.at(
                                overload.element(),
                                overload
                                        + " gets null for a NULL ARRAY and {null} for any other NULL, and retract gets the same for both. The sdk refuses the function when a query is planned.",
                                "Take all arguments in one Object..., or declare the array without varargs."));
            }
            earlier.add(overload);
        }
    }

    private static boolean isCallable(Mirrors mirrors, ReflectedMethod method) {
        return !method.repeatsOverride()
                && method.arity() > 0
                && mirrors.isSubclass(Names.TALLY_ACCUMULATOR, method.parameterClasses().get(0));
    }

    private static boolean takes(ReflectedMethod method, int arguments) {
        return method.element().isVarArgs()
                ? arguments >= fixed(method)
                : arguments == fixed(method);
    }

    /** How many parameters lie between the accumulator and the varargs. */
    private static int fixed(ReflectedMethod method) {
        return method.arity() - (method.element().isVarArgs() ? 2 : 1);
    }

    private static boolean confusesNulls(ReflectedMethod method) {
        if (!method.element().isVarArgs()) {
            return false;
        }
        String element = Names.componentOf(method.parameterClasses().get(method.arity() - 1));
        return !Names.isPrimitive(element) && (fixed(method) > 0 || Names.isArray(element));
    }
}
