package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.Annotation;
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
import dev.udfkit.processor.internal.types.Root;
import dev.udfkit.processor.internal.types.SqlType;
import dev.udfkit.processor.internal.types.TypeFit;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** Types that pass Flink's extraction must also convert, in the direction in which they flow. */
public final class ConversionCheck implements Check {
    static final String FIX =
            "Make the hint and the Java type agree. Only the outermost type of a hint can be bridged; inner types take their default classes.";

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        FlinkBase kind = function.kind();
        if (function.isSpecialized()) {
            return;
        }
        if (inference.calls().size() == 1) {
            checkSupported(inference.calls().get(0), reporter);
        }
        for (Call call : inference.hasDeclaredTypes() ? inference.calls() : List.<Call>of()) {
            ReflectedMethod method = call.method();
            List<Argument> arguments = call.signature().arguments();
            for (int i = 0; i < arguments.size(); i++) {
                SqlType type = arguments.get(i).type();
                int position = call.parameterOf(i, kind);
                if (type != null && position < method.arity()) {
                    checkArgument(function, call, type, position, reporter);
                }
            }
            if (kind.isAggregating()) {
                SqlType accumulator = call.state().get(0);
                checkFit(
                        function,
                        accumulator,
                        function.accumulatorType(),
                        function.element(),
                        "the accumulator",
                        reporter);
                checkCreatable(function, accumulator, function.element(), reporter);
            }
            checkOutput(function, call, reporter);
        }
    }

    private static void checkArgument(
            FunctionClass function, Call call, SqlType type, int position, Reporter reporter) {
        ReflectedMethod method = call.method();
        VariableElement parameter = method.parameter(position);
        TypeMirror declared = method.parameterType(position);
        boolean variable = method.isVarArgs() && position == method.arity() - 1;
        if (!variable && !declared.getKind().isPrimitive()) {
            checkFit(function, type, declared, parameter, "an argument", reporter);
        } else if (variable
                && call.signature().isVarArgs()
                && !((ArrayType) declared).getComponentType().getKind().isPrimitive()) {
            checkFit(
                    function,
                    type,
                    ((ArrayType) declared).getComponentType(),
                    parameter,
                    "an argument",
                    reporter);
        }
        if (function.kind().isAggregating()) {
            checkCreatable(function, type, parameter, reporter);
            return;
        }
        for (SqlType refused : type.parts()) {
            if (refused.javaClass() == null
                    || refused.convertsTo(refused.javaClass(), function.mirrors())) {
                continue;
            }
            String target = Names.simple(String.valueOf(refused.javaClass()));
            reporter.report(
                    FindingKind.HINT_MISMATCH.at(
                            parameter,
                            "Flink cannot pass "
                                    + refused
                                    + " as "
                                    + target
                                    + " and rejects queries that call "
                                    + method
                                    + ".",
                            Names.isPrimitive(target.replace("[]", ""))
                                    ? "Use the boxed class, or declare the type NOT NULL."
                                    : "Declare the interface, such as List or Map, or for a RAW type add bridgedTo = "
                                            + target
                                            + ".class."));
            return;
        }
    }

    /** Flink builds every list as an {@code ArrayList} and every map as a {@code HashMap}. */
    private static void checkCreatable(
            FunctionClass function, SqlType type, Element where, Reporter reporter) {
        for (SqlType refused : type.parts()) {
            if (isCreatable(refused, function.mirrors())) {
                continue;
            }
            reporter.report(
                    FindingKind.HINT_MISMATCH.at(
                            where,
                            "Flink never builds "
                                    + refused
                                    + " as a "
                                    + Names.simple(String.valueOf(refused.javaClass()))
                                    + ", so the running job fails with a ClassCastException.",
                            "Declare it as List or Map, or keep the class with a RAW type."));
            return;
        }
    }

    private static boolean isCreatable(SqlType type, Mirrors mirrors) {
        String target = type.javaClass();
        if (target != null && type.root() == Root.ARRAY) {
            return !mirrors.isSubclass(target, Names.LIST)
                    || mirrors.isSubclass("java.util.ArrayList", target);
        }
        if (target != null && (type.root() == Root.MAP || type.root() == Root.MULTISET)) {
            return !mirrors.isSubclass(target, Names.MAP)
                    || mirrors.isSubclass("java.util.HashMap", target);
        }
        return true;
    }

    private static void checkOutput(FunctionClass function, Call call, Reporter reporter) {
        ReflectedMethod method = call.method();
        FlinkBase kind = function.kind();
        if (kind == FlinkBase.SCALAR) {
            if (!method.returnType().getKind().isPrimitive()) {
                checkFit(
                        function,
                        call.output(),
                        method.returnType(),
                        method.element(),
                        "the result",
                        reporter);
            }
        } else if (kind == FlinkBase.ASYNC_SCALAR) {
            for (TypeMirror completed :
                    Mirrors.argumentsOf(function.scope().resolve(method.parameterType(0)))) {
                checkFit(
                        function,
                        call.output(),
                        completed,
                        method.element(),
                        "the result",
                        reporter);
            }
        } else if (kind != FlinkBase.TABLE_AGGREGATE) {
            Element where =
                    Annotation.anyHint(function.element()) != null
                                    || Annotation.anyHint(method.element()) == null
                            ? function.element()
                            : method.element();
            checkFit(function, call.output(), function.outputType(), where, "the result", reporter);
        }
    }

    private static void checkFit(
            FunctionClass function,
            SqlType type,
            TypeMirror declared,
            Element where,
            String role,
            Reporter reporter) {
        String mismatch = TypeFit.mismatch(type, declared, function.scope(), function.mirrors());
        if (mismatch != null) {
            reporter.report(
                    FindingKind.HINT_MISMATCH.at(
                            where,
                            "A hint does not fit "
                                    + role
                                    + ": "
                                    + mismatch
                                    + ". Flink plans the query, then fails when it converts a value.",
                            FIX));
        }
    }

    private static void checkSupported(Call call, Reporter reporter) {
        List<SqlType> types = call.output().parts();
        for (SqlType state : call.state()) {
            types.addAll(state.parts());
        }
        for (Argument argument : call.signature().arguments()) {
            if (argument.type() != null && !argument.isTable()) {
                types.addAll(argument.type().parts());
            }
        }
        for (SqlType type : types) {
            if (type.root() == Root.TIMESTAMP_TZ) {
                reporter.report(
                        FindingKind.NO_SQL_TYPE.at(
                                call.method().element(),
                                "Flink's planner does not support TIMESTAMP WITH TIME ZONE, the type of OffsetDateTime, and rejects every query that calls the function.",
                                "Use Instant or LocalDateTime."));
            }
        }
    }
}
