package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Argument;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Flink generates a plain Java call, which must pick one overload. */
public final class OverloadCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        List<ReflectedMethod> overloads = function.mainMethods();
        if (overloads.size() < 2 || function.kind() == FlinkBase.PROCESS_TABLE) {
            return;
        }
        for (Call call : inference.calls()) {
            for (Call other : inference.calls()) {
                List<String> classes = sharedCall(function.kind(), call, other);
                if (classes != null
                        && overloads.indexOf(call.method()) > overloads.indexOf(other.method())
                        && isAmbiguous(function, classes, call.method(), other.method())) {
                    String arguments =
                            classes.stream()
                                    .map(Names::simple)
                                    .collect(Collectors.joining(", ", "(", ")"));
                    reporter.report(
                            FindingKind.AMBIGUOUS_OVERLOADS.at(
                                    call.method().element(),
                                    "A call with "
                                            + arguments
                                            + " fits "
                                            + call.method()
                                            + " and "
                                            + other.method()
                                            + " equally well. The code that Flink generates for it does not compile, and the job fails as it starts.",
                                    "Add the overload "
                                            + function.kind().mainMethod()
                                            + arguments
                                            + ", or remove one of the two."));
                }
            }
        }
    }

    /** The classes of a call that both SQL signatures admit, or null if there is none. */
    private static @Nullable List<String> sharedCall(FlinkBase kind, Call first, Call second) {
        List<Argument> arguments = first.signature().arguments();
        if (first.signature().isVarArgs()
                || second.signature().isVarArgs()
                || arguments.size() != second.signature().arguments().size()) {
            return null;
        }
        List<String> classes =
                new ArrayList<>(first.method().parameterClasses().subList(0, kind.firstArgument()));
        for (int i = 0; i < arguments.size(); i++) {
            Argument a = arguments.get(i);
            Argument b = second.signature().arguments().get(i);
            String javaClass = a.type() == null ? b.javaClass() : a.javaClass();
            if (javaClass == null
                    || (a.type() != null && b.type() != null && !javaClass.equals(b.javaClass()))) {
                return null;
            }
            classes.add(javaClass);
        }
        return classes;
    }

    private static boolean isAmbiguous(
            FunctionClass function,
            List<String> classes,
            ReflectedMethod first,
            ReflectedMethod second) {
        Mirrors mirrors = function.mirrors();
        List<ReflectedMethod> applicable = new ArrayList<>(function.mainMethods());
        applicable.removeIf(method -> !areSubclasses(mirrors, classes, method.parameterClasses()));
        return applicable.contains(first)
                && applicable.contains(second)
                && applicable.stream()
                        .noneMatch(
                                best ->
                                        applicable.stream()
                                                .allMatch(
                                                        other ->
                                                                areSubclasses(
                                                                        mirrors,
                                                                        best.parameterClasses(),
                                                                        other.parameterClasses())));
    }

    private static boolean areSubclasses(Mirrors mirrors, List<String> subs, List<String> sups) {
        return subs.size() == sups.size()
                && IntStream.range(0, subs.size())
                        .allMatch(i -> mirrors.isSubclass(subs.get(i), sups.get(i)));
    }
}
