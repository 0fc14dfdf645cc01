package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Checks that a method can serve the types that it and its hints declare. */
final class CallVerifier {
    private static final String REJECTED = " Flink rejects every query that calls the function.";

    private final FunctionClass function;
    private final Mirrors mirrors;
    private final FlinkBase kind;

    CallVerifier(FunctionClass function) {
        this.function = function;
        this.mirrors = function.mirrors();
        this.kind = function.kind();
    }

    /** Why Flink would refuse the call, or null. */
    @Nullable Problem verify(Call call) {
        ReflectedMethod method = call.method();
        List<@Nullable String> classes = call.stateClasses();
        if (kind.isAsync()) {
            classes.add(Names.FUTURE);
        }
        classes.addAll(call.signature().declaredClasses());
        if (kind.isAggregating() && call.state().size() != 1) {
            return FindingKind.INVALID_HINT.at(
                    method.element(),
                    "An aggregate has exactly one state entry, its accumulator." + REJECTED,
                    "Keep one @StateHint, on the first parameter.");
        }
        if (!accepts(method, classes) && !acceptsAfterContext(method, classes)) {
            return parameterProblem(call, classes);
        }
        if (call.signature().isVarArgs()
                && method.arity() > 0
                && function.mainMethods().stream().noneMatch(ReflectedMethod::isVarArgs)
                && Names.isArray(method.parameterClasses().get(method.arity() - 1))) {
            return FindingKind.HINT_MISMATCH.at(
                    method.element(),
                    "The hint declares varargs, but "
                            + method
                            + " takes an array, so Flink rejects queries that call it.",
                    "Declare the last parameter with '...'.");
        }
        if (kind == FlinkBase.SCALAR) {
            return resultProblem(call, mirrors.erase(method.returnType()));
        }
        boolean verifiesFuture =
                kind == FlinkBase.ASYNC_SCALAR
                        || (kind == FlinkBase.ASYNC_TABLE
                                && mirrors.flink().callsAsyncTablesFromSql());
        return verifiesFuture ? futureProblem(call) : null;
    }

    private boolean accepts(ReflectedMethod method, List<@Nullable String> classes) {
        return classes.equals(method.parameterClasses())
                || method.accepts(classes, !mirrors.flink().refusesUnboxing());
    }

    private boolean acceptsAfterContext(ReflectedMethod method, List<@Nullable String> classes) {
        List<@Nullable String> withContext = new ArrayList<>(classes);
        withContext.add(0, Names.CONTEXT);
        return kind == FlinkBase.PROCESS_TABLE && accepts(method, withContext);
    }

    private Problem parameterProblem(Call call, List<@Nullable String> classes) {
        ReflectedMethod method = call.method();
        StringJoiner wanted = new StringJoiner(", ", kind.mainMethod() + "(", ")");
        for (String javaClass : classes) {
            wanted.add(javaClass == null ? "?" : Names.simple(javaClass));
        }
        if (kind == FlinkBase.PROCESS_TABLE
                && !call.signature().isHinted()
                && isOutOfOrder(method)) {
            return FindingKind.PROCESS_TABLE_RULE.at(
                    method.element(),
                    "The parameters of "
                            + method
                            + " are not in the order context, state, arguments."
                            + REJECTED,
                    "Write: public void " + wanted + ", with the Context first if you need it.");
        }
        String fix =
                function.takesArgumentsInHook()
                        ? "Make the hint agree with the type arguments of the class."
                        : "Change the hint, or write: " + wanted;
        if (kind.isAggregating()
                && !ReflectedMethod.isAssignable(
                        mirrors,
                        classes.get(0),
                        method.parameterClasses().get(0),
                        !mirrors.flink().refusesUnboxing())) {
            return FindingKind.HINT_MISMATCH.at(
                    method.element(),
                    "The hint declares the accumulator as "
                            + call.state().get(0)
                            + ", which "
                            + method
                            + " does not take."
                            + REJECTED,
                    fix);
        }
        if (method.accepts(classes, true)) {
            fix =
                    "Use boxed parameters, or declare the type NOT NULL and bridgedTo the primitive class.";
        }
        return FindingKind.HINT_MISMATCH.at(
                method.element(),
                "The hints declare the arguments "
                        + call.signature()
                        + ", which "
                        + method
                        + " cannot take."
                        + REJECTED,
                fix);
    }

    private static boolean isOutOfOrder(ReflectedMethod method) {
        boolean argumentSeen = false;
        for (int i = 0; i < method.arity(); i++) {
            boolean context = method.parameterClasses().get(i).equals(Names.CONTEXT);
            boolean state = Annotation.on(method.parameter(i), Names.STATE_HINT) != null;
            if ((context && i > 0) || (state && argumentSeen)) {
                return true;
            }
            argumentSeen |= !context && !state;
        }
        return false;
    }

    private @Nullable Problem futureProblem(Call call) {
        TypeMirror completed = call.method().parameterType(0);
        for (int level = kind == FlinkBase.ASYNC_TABLE ? 2 : 1; level > 0; level--) {
            List<? extends TypeMirror> arguments =
                    Mirrors.argumentsOf(function.scope().resolve(completed));
            completed = arguments.isEmpty() ? null : function.scope().resolve(arguments.get(0));
            if (completed == null || !hasClass(completed)) {
                return call.output().root() == Root.UNKNOWN && completed != null
                        ? null
                        : FindingKind.WRONG_SIGNATURE.at(
                                call.method().element(),
                                "The future of "
                                        + call.method()
                                        + " does not name the class of its result."
                                        + REJECTED,
                                kind == FlinkBase.ASYNC_TABLE
                                        ? "Declare it as CompletableFuture<Collection<T>> with a concrete T."
                                        : "Declare it as CompletableFuture<T> with a concrete T.");
            }
        }
        return resultProblem(call, mirrors.erase(completed));
    }

    private boolean hasClass(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            TypeMirror component = function.scope().resolve(((ArrayType) type).getComponentType());
            return hasClass(component) && Mirrors.argumentsOf(component).isEmpty();
        }
        return type.getKind() != TypeKind.TYPEVAR && type.getKind() != TypeKind.WILDCARD;
    }

    private @Nullable Problem resultProblem(Call call, String declared) {
        String expected = call.output().javaClass();
        if (expected == null || ReflectedMethod.isAssignable(mirrors, expected, declared, true)) {
            return null;
        }
        return FindingKind.HINT_MISMATCH.at(
                call.method().element(),
                "The result is declared as "
                        + call.output()
                        + ", which is "
                        + Names.simple(expected)
                        + " in Java, but "
                        + call.method()
                        + " gives "
                        + Names.simple(declared)
                        + "."
                        + REJECTED,
                call.output().convertsFrom(declared, mirrors)
                        ? "Add bridgedTo = " + Names.simple(declared) + ".class to the hint."
                        : "Change the hint, or give " + Names.simple(expected) + ".");
    }
}
