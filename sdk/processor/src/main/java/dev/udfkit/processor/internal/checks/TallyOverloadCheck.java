package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.Finding;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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
                if (canBeConfused(function.mirrors(), overload, other)) {
                    reporter.report(
                            Finding.AMBIGUOUS_RETRACTION.at(
                                    overload.element(),
                                    "The values of a row do not show whether "
                                            + other
                                            + " or "
                                            + overload
                                            + " has added it, so it could not be retracted. The sdk refuses the function when a query is planned.",
                                    "Write one accumulate for both, and give it a @FunctionHint for each signature."));
                }
            }
            if (endsInObjects(overload) && function.infersOwnTypes()) {
                reporter.report(
                        Finding.AMBIGUOUS_RETRACTION.at(
                                overload.element(),
                                overload
                                        + " gets null for a NULL ARRAY and {null} for any other NULL, and retract gets the same for both. The sdk refuses the function when a query is planned.",
                                "Take all arguments in the one Object..., or list the parameters."));
            }
            earlier.add(overload);
        }
    }

    /** A bridge to the override of a generic method is no overload of its own. */
    private static boolean isCallable(Mirrors mirrors, ReflectedMethod method) {
        return (method.bridged() == null || method.element().equals(method.bridged()))
                && method.arity() > 0
                && mirrors.isSubclass(Names.TALLY_ACCUMULATOR, method.parameterClasses().get(0));
    }

    private static boolean canBeConfused(Mirrors mirrors, ReflectedMethod a, ReflectedMethod b) {
        List<String> first = fixedParameters(a);
        List<String> second = fixedParameters(b);
        if (first.size() != second.size()) {
            return (first.size() < second.size() ? a : b).isVarArgs();
        }
        return (a.isVarArgs() && b.isVarArgs())
                || IntStream.range(0, first.size())
                        .anyMatch(i -> canBeConfused(mirrors, first.get(i), second.get(i)));
    }

    /** NULL fits any two classes, and a primitive's value fits a class that takes its box. */
    private static boolean canBeConfused(Mirrors mirrors, String a, String b) {
        return !a.equals(b) && !excludes(mirrors, a, b) && !excludes(mirrors, b, a);
    }

    private static boolean excludes(Mirrors mirrors, String parameter, String other) {
        return Names.isPrimitive(parameter)
                && !mirrors.isSubclass(Names.boxed(parameter), Names.boxed(other));
    }

    private static boolean endsInObjects(ReflectedMethod method) {
        return method.isVarArgs()
                && method.arity() > 2
                && Names.componentOf(method.parameterClasses().get(method.arity() - 1))
                        .equals(Names.OBJECT);
    }

    private static List<String> fixedParameters(ReflectedMethod method) {
        return method.parameterClasses().subList(0, method.arity() - (method.isVarArgs() ? 1 : 0));
    }
}
