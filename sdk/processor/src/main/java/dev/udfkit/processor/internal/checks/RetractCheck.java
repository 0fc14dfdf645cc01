package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Argument;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Shapes;
import dev.udfkit.processor.internal.types.SqlType;
import dev.udfkit.processor.internal.types.TypeFit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** If there is a {@code retract}, it must take whatever {@code accumulate} is called with. */
public final class RetractCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (!function.kind().isAggregating()
                || function.isSpecialized()
                || function.methods("retract").isEmpty()) {
            return;
        }
        List<ReflectedMethod> retracts = function.methods("retract");
        if (inheritsRetract(function) && reportExtraOverloads(function, retracts, reporter)) {
            return;
        }
        List<ReflectedMethod> unmatched = new ArrayList<>();
        Set<ReflectedMethod> unused = new LinkedHashSet<>(retracts);
        for (Call call : inference.calls()) {
            // A variable part must be served whether it holds one argument or several.
            for (int repeats = call.signature().isVarArgs() ? 2 : 1; repeats > 0; repeats--) {
                ReflectedMethod retract = find(function, call, repeats);
                if (retract == null) {
                    unmatched.add(call.method());
                } else {
                    unused.remove(retract);
                }
            }
        }
        if (!inference.isReflective()
                && !function.mainMethods().isEmpty()
                && !mayMatchAny(function)) {
            unmatched.add(function.mainMethods().get(0));
        }
        for (ReflectedMethod accumulate : unmatched) {
            ReflectedMethod culprit =
                    unused.stream()
                            .filter(retract -> retract.arity() == accumulate.arity())
                            .findFirst()
                            .orElse(unused.isEmpty() ? accumulate : unused.iterator().next());
            reporter.report(
                    FindingKind.RETRACT_MISMATCH.at(
                            culprit.element(),
                            "No retract matches "
                                    + accumulate
                                    + ". Flink runs the function on inserts, then rejects the first query with updating input or a bounded OVER window.",
                            "Write: "
                                    + Shapes.expected(function, "retract", accumulate.element())));
        }
    }

    private static boolean inheritsRetract(FunctionClass function) {
        return function.takesArgumentsInHook()
                && (function.isSubtypeOf(Names.RETRACTABLE)
                        || function.isSubtypeOf(Names.BINARY_RETRACTABLE));
    }

    /**
     * The inherited method is erased to {@code Object}s, so Flink would give it the rows of every
     * overload. The sdk's {@code ExtraOverloads} has the same rule for the planner.
     */
    private static boolean reportExtraOverloads(
            FunctionClass function, List<ReflectedMethod> retracts, Reporter reporter) {
        boolean reported = false;
        for (ReflectedMethod accumulate : function.mainMethods()) {
            if (!accumulate.repeatsOverride()
                    && retracts.stream()
                            .map(ReflectedMethod::parameterClasses)
                            .noneMatch(accumulate.parameterClasses()::equals)) {
                reported = true;
                reporter.report(
                        FindingKind.RETRACT_MISMATCH.at(
                                accumulate.element(),
                                "The inherited retract undoes add, and not "
                                        + accumulate
                                        + ". The sdk refuses the function when a query is planned.",
                                "Remove the overload, or write: "
                                        + Shapes.expected(
                                                function, "retract", accumulate.element())));
            }
        }
        return reported;
    }

    private static @Nullable ReflectedMethod find(FunctionClass function, Call call, int repeats) {
        List<@Nullable String> classes = call.stateClasses();
        List<Argument> arguments = call.signature().arguments();
        List<@Nullable String> passed = call.signature().classes(repeats);
        for (int i = 0; i < passed.size(); i++) {
            // For an argument of any type, the query decides which class Flink passes.
            boolean isOpen = arguments.get(Math.min(i, arguments.size() - 1)).type() == null;
            classes.add(isOpen ? null : passed.get(i));
        }
        for (ReflectedMethod retract : function.methods("retract")) {
            if (retract.isVoid()
                    && retract.accepts(classes, true)
                    && fitsTypeArguments(function, call, retract)) {
                return retract;
            }
        }
        return null;
    }

    /** Flink matches erased classes, so {@code List<String>} for {@code List<Long>} fails later. */
    private static boolean fitsTypeArguments(
            FunctionClass function, Call call, ReflectedMethod retract) {
        List<Argument> arguments = call.signature().arguments();
        for (int i = 0;
                i < arguments.size() && !retract.isVarArgs() && !call.signature().isVarArgs();
                i++) {
            SqlType type = arguments.get(i).type();
            TypeMirror declared = retract.parameterType(i + 1);
            if (type != null
                    && !Mirrors.argumentsOf(declared).isEmpty()
                    && TypeFit.mismatch(type, declared, function.scope(), function.mirrors())
                            != null) {
                return call.method().arity() == retract.arity()
                        && Mirrors.identify(declared)
                                .equals(Mirrors.identify(call.method().parameterType(i + 1)));
            }
        }
        return true;
    }

    /** Where the SQL types are unknown: whether any arguments could reach both methods. */
    private static boolean mayMatchAny(FunctionClass function) {
        for (ReflectedMethod accumulate : function.mainMethods()) {
            for (ReflectedMethod retract : function.methods("retract")) {
                if (retract.isVoid()
                        && (accumulate.isVarArgs()
                                || retract.isVarArgs()
                                || overlap(function.mirrors(), accumulate, retract))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean overlap(
            Mirrors mirrors, ReflectedMethod accumulate, ReflectedMethod retract) {
        boolean overlap = accumulate.arity() == retract.arity();
        for (int i = 0; overlap && i < accumulate.arity(); i++) {
            String first = accumulate.parameterClasses().get(i);
            String second = retract.parameterClasses().get(i);
            overlap =
                    !mirrors.areDisjoint(first, second)
                            || ReflectedMethod.isAssignable(mirrors, first, second, true)
                            || ReflectedMethod.isAssignable(mirrors, second, first, true);
        }
        return overlap;
    }
}
