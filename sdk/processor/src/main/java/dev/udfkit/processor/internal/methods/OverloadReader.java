package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.FunctionMethod.OnError;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.KnownTypes;
import dev.udfkit.processor.internal.types.MappingReader;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads one annotated method, and notes all that keeps it from being a function. */
final class OverloadReader {
    private static final String STAGE = "java.util.concurrent.CompletionStage";
    private static final List<String> TABLES =
            List.of("java.util.stream.BaseStream", "java.util.Iterator");

    private final FunctionMethod method;
    private final ExecutableElement element;
    private final Mirrors mirrors;
    private final MappingReader mappings;
    private final List<Problem> problems;

    OverloadReader(
            FunctionMethod method,
            Mirrors mirrors,
            Sources sources,
            KnownTypes known,
            List<Problem> problems) {
        this.method = method;
        this.element = method.element();
        this.mirrors = mirrors;
        this.mappings = new MappingReader(element, mirrors, sources, known, problems);
        this.problems = problems;
    }

    /** Returns null if the method has an error. */
    @Nullable SqlMethod read() {
        int before = problems.size();
        checkDeclaration();
        if (hasErrorsSince(before)) {
            return null;
        }
        TypeMirror returned = element.getReturnType();
        TypeMirror awaited = contentOf(returned, List.of(STAGE));
        TypeMirror row = contentOf(awaited == null ? returned : awaited, TABLES);
        FlinkBase kind =
                awaited == null
                        ? (row == null ? FlinkBase.SCALAR : FlinkBase.TABLE)
                        : (row == null ? FlinkBase.ASYNC_SCALAR : FlinkBase.ASYNC_TABLE);
        SqlMethod overload =
                new SqlMethod(
                        method,
                        kind,
                        readParameters(),
                        mappings.ofResult(
                                row != null ? row : awaited != null ? awaited : returned));
        if (!hasErrorsSince(before)) {
            checkKind(overload);
            checkResult(overload);
            TypeVariableRules.check(overload, mirrors, problems);
        }
        return hasErrorsSince(before) ? null : overload;
    }

    private void checkDeclaration() {
        if (element.getModifiers().contains(Modifier.PRIVATE)) {
            invalid("is private, so the generated function cannot call it.", "Make it public.");
        } else if (!mirrors.isVisible(method.owner(), element)) {
            invalid(
                    "is in a private class, so the generated function cannot call it.",
                    "Remove 'private' from the class and from those around it.");
        }
        if (mirrors.isSubclass(Mirrors.nameOf(method.owner()), Names.USER_DEFINED_FUNCTION)
                && !method.isStatic()) {
            invalid(
                    "belongs to a class that is a Flink function already.",
                    "Move @SqlFunction to the class, or let the class extend nothing of Flink's.");
        }
        if (element.getReturnType().getKind() == TypeKind.VOID) {
            invalid(
                    "returns nothing, and a function needs a result.",
                    "Return a value, a Stream of rows, or a CompletionStage.");
        }
        if (element.isVarArgs()) {
            invalid(
                    "has a variable number of arguments, which a generated function does not take.",
                    "Take a List and call it with ARRAY[...], or end with Optional parameters.");
        }
        for (TypeMirror thrown : element.getThrownTypes()) {
            String name = mirrors.erase(thrown);
            if (!mirrors.isSubclass(name, "java.lang.Exception")
                    && !mirrors.isSubclass(name, "java.lang.Error")) {
                invalid(
                        "throws "
                                + Mirrors.describe(thrown)
                                + ", which the generated function cannot handle.",
                        "Declare Exception, or subclasses of it.");
            }
        }
        if (!Annotation.functionHints(element).isEmpty()) {
            problems.add(
                    FindingKind.INVALID_HINT.at(
                            element,
                            "@FunctionHint has no effect on "
                                    + method
                                    + ", whose signature comes from its declaration.",
                            "Put a @DataTypeHint on a parameter, or on the method for its result."));
        }
    }

    /** The first type argument of whichever of these interfaces the type has, or null. */
    private @Nullable TypeMirror contentOf(TypeMirror declared, List<String> holders) {
        TypeMirror type = Mirrors.withoutWildcard(declared);
        String name = mirrors.erase(type);
        if (type.getKind() != TypeKind.DECLARED
                || holders.stream().noneMatch(holder -> mirrors.isSubclass(name, holder))) {
            return null;
        }
        if (holders.contains(name)) {
            return Mirrors.argumentsOf(type).stream().findFirst().orElse(null);
        }
        for (TypeMirror supertype : mirrors.types().directSupertypes(type)) {
            TypeMirror content = contentOf(supertype, holders);
            if (content != null) {
                return content;
            }
        }
        return null;
    }

    private List<Parameter> readParameters() {
        List<Parameter> parameters = new ArrayList<>();
        Parameter previous = null;
        for (VariableElement declared : element.getParameters()) {
            Parameter parameter = new Parameter(declared, mappings.ofParameter(declared));
            checkParameter(parameter);
            if (previous != null && previous.isOptional() && !parameter.isOptional()) {
                problems.add(
                        FindingKind.MISPLACED_OPTIONAL.at(
                                previous.element(),
                                "The optional '"
                                        + previous.name()
                                        + "' stands before the required '"
                                        + parameter.name()
                                        + "', so no call could leave it out.",
                                "Move it to the end, or make it a @Nullable parameter of its value's class."));
            }
            parameters.add(parameter);
            previous = parameter;
        }
        return parameters;
    }

    private void checkParameter(Parameter parameter) {
        VariableElement declared = parameter.element();
        if (parameter.mapping().isPrimitive() && parameter.isMarkedNullable()) {
            problems.add(
                    FindingKind.INVALID_METHOD.at(
                            declared,
                            "'"
                                    + parameter.name()
                                    + "' is @Nullable, but a primitive cannot receive NULL.",
                            "Declare it as "
                                    + Names.simple(Names.boxed(mirrors.erase(declared.asType())))
                                    + "."));
        }
        if (Annotation.on(declared, Names.ARGUMENT_HINT) != null) {
            problems.add(
                    FindingKind.INVALID_HINT.at(
                            declared,
                            "@ArgumentHint has no effect on a parameter of " + method + ".",
                            "Give its type with @DataTypeHint, and make it an Optional if it may be left out."));
        }
    }

    private void checkKind(SqlMethod overload) {
        FlinkBase kind = overload.kind();
        if (kind == FlinkBase.ASYNC_TABLE && !mirrors.flink().callsAsyncTablesFromSql()) {
            unsupported(
                    "an async table function, which SQL cannot call before Flink 2.2.",
                    "Return a CompletionStage of a List and UNNEST that, or return the Stream itself.");
        } else if (kind == FlinkBase.ASYNC_SCALAR && overload.calls().get(0).isEmpty()) {
            unsupported(
                    "an async function without arguments, for which Flink generates code that does not compile.",
                    "Give it a required parameter.");
        } else if (kind == FlinkBase.ASYNC_SCALAR
                && overload.parameters().stream().anyMatch(Parameter::isMarkedNullable)) {
            unsupported(
                    "an async function with a @Nullable parameter, but Flink gives NULL without a call if any argument is NULL.",
                    "Remove @Nullable, and pass COALESCE(argument, default) in the query.");
        } else if (kind.isAsync()
                && (overload.result().isGeneric() || overload.result().needsOwnHint())) {
            unsupported(
                    "an async function with a type variable, a RAW type or a bridged class in its result. Flink crashes when it converts such a result.",
                    "Return the default class of a SQL type, or a record of those.");
        }
    }

    private void unsupported(String kind, String fix) {
        problems.add(FindingKind.UNSUPPORTED_KIND.at(element, method + " would be " + kind, fix));
    }

    private void checkResult(SqlMethod overload) {
        if (method.onError() == OnError.COLUMN) {
            if (overload.result().needsOwnHint()) {
                invalid(
                        "has a result that Flink converts only as a whole, so it cannot gain an error column.",
                        "Return the default class of its SQL type, or choose another onError.");
            } else if (overload.resultColumns().stream()
                    .anyMatch(SqlMethod.ERROR_COLUMN::equalsIgnoreCase)) {
                invalid(
                        "has a column named 'error', and onError = COLUMN would add another.",
                        "Rename the field.");
            }
        } else if (overload.kind().isScalar()
                && !overload.outputType().isNullable()
                && (method.onError() == OnError.SKIP
                        || overload.parameters().stream().anyMatch(overload::skipsNull))) {
            problems.add(
                    FindingKind.HINT_MISMATCH.at(
                            element,
                            "The result is NOT NULL, but "
                                    + method
                                    + " gives NULL for a NULL argument or a skipped record.",
                            "Remove NOT NULL, or make each parameter @Nullable and skip no record."));
        }
    }

    private void invalid(String fault, String fix) {
        problems.add(FindingKind.INVALID_METHOD.at(element, method + " " + fault, fix));
    }

    private boolean hasErrorsSince(int count) {
        return Inference.hasError(problems.subList(count, problems.size()));
    }
}
