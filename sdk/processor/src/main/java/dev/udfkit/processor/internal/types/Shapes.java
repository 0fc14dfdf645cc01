package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The parts of {@code eval} and {@code accumulate} that are fixed, whatever the SQL types. */
public final class Shapes {
    private Shapes() {}

    /** What is wrong with the method's result or its first parameter, or null. */
    public static @Nullable String faultOf(FunctionClass function, ReflectedMethod method) {
        FlinkBase kind = function.kind();
        if (kind == FlinkBase.SCALAR) {
            return method.isVoid() ? "returns nothing" : null;
        }
        if (kind.isAggregating()
                && (method.arity() == 0 || !mayBeAccumulator(function, method.parameterType(0)))) {
            return "does not take the accumulator "
                    + function.describe(function.accumulatorType())
                    + " first";
        }
        if (kind == FlinkBase.ASYNC_SCALAR
                || (kind == FlinkBase.ASYNC_TABLE
                        && function.mirrors().flink().callsAsyncTablesFromSql())) {
            if (method.arity() == 0
                    || !function.classOf(method.parameterType(0)).equals(Names.FUTURE)) {
                return "does not take a CompletableFuture first";
            }
            List<? extends TypeMirror> completed =
                    Mirrors.argumentsOf(function.scope().resolve(method.parameterType(0)));
            if (kind == FlinkBase.ASYNC_TABLE
                    && (completed.isEmpty()
                            || completed.get(0).getKind() == TypeKind.WILDCARD
                            || !function.classOf(completed.get(0)).equals(Names.COLLECTION))) {
                return "does not take a future of a Collection";
            }
        } else if (kind == FlinkBase.ASYNC_TABLE
                && (method.arity() == 0
                        || !function.mirrors()
                                .isSubclass(Names.FUTURE, method.parameterClasses().get(0)))) {
            return "does not take a CompletableFuture first";
        }
        return method.isVoid() || (!kind.isAsync() && hasVoidStandIn(function, method))
                ? null
                : "is not void";
    }

    /** Flink asks only that some void overload could take the arguments, whichever then runs. */
    private static boolean hasVoidStandIn(FunctionClass function, ReflectedMethod method) {
        return function.mainMethods().stream()
                .anyMatch(
                        other -> other.isVoid() && other.accepts(method.parameterClasses(), true));
    }

    /** Whether a parameter of that type can receive the function's accumulator. */
    public static boolean mayBeAccumulator(FunctionClass function, TypeMirror parameter) {
        String accumulator = function.classOf(function.accumulatorType());
        String declared = function.classOf(parameter);
        return !function.mirrors().areDisjoint(accumulator, declared)
                || ReflectedMethod.isAssignable(function.mirrors(), accumulator, declared, true)
                || (Names.isArray(declared)
                        && function.mirrors().isSubclass(accumulator, Names.componentOf(declared))
                        && declared.equals(Names.OBJECT + "[]"));
    }

    /**
     * The method as it should be declared, keeping the SQL arguments of {@code written}, if any.
     */
    public static String expected(
            FunctionClass function, String name, @Nullable ExecutableElement written) {
        FlinkBase kind = function.kind();
        String result =
                written == null || written.getReturnType().getKind() == TypeKind.VOID
                        ? "String"
                        : function.describe(written.getReturnType());
        StringJoiner text =
                new StringJoiner(
                        ", ",
                        "public " + (kind == FlinkBase.SCALAR ? result : "void") + " " + name + "(",
                        ")");
        String skipped = "";
        if (kind.isAggregating()) {
            skipped = function.classOf(function.accumulatorType());
            text.add(function.describe(function.accumulatorType()) + " acc");
        } else if (kind.isAsync()) {
            skipped = Names.FUTURE;
            text.add(
                    "CompletableFuture<"
                            + (kind == FlinkBase.ASYNC_TABLE
                                    ? "Collection<" + function.describe(function.outputType()) + ">"
                                    : "T")
                            + "> result");
        }
        if (written == null) {
            return text.add("...").toString();
        }
        List<VariableElement> parameters = new ArrayList<>(written.getParameters());
        int fixed = 0;
        while (fixed < parameters.size()
                && !function.classOf(parameters.get(fixed).asType()).equals(skipped)) {
            fixed++;
        }
        if (fixed < parameters.size()) {
            parameters.remove(fixed);
        } else if (kind.isAggregating() && parameters.size() > 1) {
            parameters.remove(0);
        }
        for (VariableElement parameter : parameters) {
            text.add(function.describe(parameter.asType()) + " " + parameter.getSimpleName());
        }
        return written.isVarArgs()
                ? text.toString().replaceFirst("\\[] (\\S+)$", "... $1")
                : text.toString();
    }
}
