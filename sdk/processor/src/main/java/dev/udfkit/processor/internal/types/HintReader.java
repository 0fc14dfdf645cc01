package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads signatures, state and results from function hints and from the parameters of methods. */
final class HintReader {
    private static final String REJECTED = " Flink rejects every query that calls the function.";

    private final FunctionClass function;
    private final Mirrors mirrors;
    private final List<Problem> problems;
    private final TypeExtractor extractor;

    HintReader(FunctionClass function, KnownTypes known, List<Problem> problems) {
        this.function = function;
        this.mirrors = function.mirrors();
        this.problems = problems;
        this.extractor = new TypeExtractor(mirrors, function.sources(), known, problems);
    }

    boolean sawDeclaredType() {
        return extractor.sawDeclaredType();
    }

    /** The function hints on a class or a method. */
    List<Template> templates(Element element) {
        List<Template> templates = new ArrayList<>();
        for (Annotation hint : Annotation.functionHints(element)) {
            Hint output = Hint.read(hint.annotation("output"));
            templates.add(
                    new Template(
                            hint.location(),
                            signature(hint),
                            state(hint),
                            output.isEmpty()
                                    ? null
                                    : List.of(required(output, hint.location(), "the result"))));
        }
        return templates;
    }

    private @Nullable SqlSignature signature(Annotation hint) {
        List<Annotation> inputs = hint.annotations("input");
        if (inputs != null && inputs.size() == 1 && Hint.read(inputs.get(0)).isEmpty()) {
            inputs = null;
        }
        List<Annotation> described = new ArrayList<>();
        int forms = inputs == null ? 0 : 1;
        for (String attribute : List.of("argument", "arguments")) {
            List<Annotation> written = hint.annotations(attribute);
            if (written != null && !written.isEmpty()) {
                described = written;
                forms++;
            }
        }
        if (forms == 0) {
            return null;
        }
        if (forms > 1) {
            invalid(
                    hint.location(),
                    "This hint describes the arguments more than once.",
                    "Use only one of input, argument and arguments.");
        }
        List<Argument> arguments = new ArrayList<>();
        if (inputs != null) {
            for (Annotation input : inputs) {
                arguments.add(hintedArgument(Hint.read(input), null, input.location()));
            }
            checkNames(hint, inputs.size());
        } else {
            boolean named = false;
            int unnamed = 0;
            for (Annotation argument : described) {
                arguments.add(
                        hintedArgument(
                                Hint.read(argument.annotation("type")),
                                argument,
                                argument.location()));
                named |= argument.string("name") != null;
                unnamed += argument.string("name") == null ? 1 : 0;
                // Flink overlooks a single missing name at the start.
                if (named && (argument.string("name") == null || unnamed > 1)) {
                    invalid(
                            hint.location(),
                            "This hint names some arguments and not others.",
                            "Name all of them or none.");
                }
            }
        }
        return checked(new SqlSignature(arguments, hint.isTrue("isVarArgs"), true));
    }

    private void checkNames(Annotation hint, int inputs) {
        List<String> names = hint.strings("argumentNames");
        if (names != null
                && !names.equals(List.of(""))
                && (names.size() != inputs || Set.copyOf(names).size() != inputs)) {
            invalid(
                    hint.location(),
                    "This hint has "
                            + inputs
                            + " input types but the argument names "
                            + names
                            + ".",
                    "Give each input one name of its own.");
        }
    }

    private Argument hintedArgument(
            Hint type, @Nullable Annotation argumentHint, Location location) {
        if (isTable(argumentHint, location) && type.inputGroup == null) {
            String bridge = type.bridgedTo == null ? Names.ROW : mirrors.erase(type.bridgedTo);
            if (type.typeString == null && isRowClass(bridge)) {
                return Argument.untyped(location, bridge, argumentHint);
            }
        } else if (!type.declaresType() && type.inputGroup != null) {
            return Argument.untyped(location, Names.OBJECT, argumentHint);
        }
        return Argument.typed(location, required(type, location, "an argument"), argumentHint);
    }

    private @Nullable List<SqlType> state(Annotation hint) {
        Hint accumulator = Hint.read(hint.annotation("accumulator"));
        List<Annotation> entries = hint.annotations("state");
        if (entries == null || entries.isEmpty()) {
            return accumulator.isEmpty()
                    ? null
                    : List.of(required(accumulator, hint.location(), "the accumulator"));
        }
        if (!accumulator.isEmpty()) {
            invalid(
                    hint.location(),
                    "This hint declares both an accumulator and state.",
                    "Keep one of them.");
        }
        List<SqlType> state = new ArrayList<>();
        for (Annotation entry : entries) {
            state.add(
                    checkedState(
                            required(
                                    Hint.read(entry.annotation("type")),
                                    entry.location(),
                                    "a state entry"),
                            entry));
        }
        return state;
    }

    /** The type of a hint that has no Java declaration to fall back on. */
    private SqlType required(Hint hint, Location location, String role) {
        if (!hint.declaresType()) {
            invalid(
                    location,
                    "This hint describes " + role + " but names no type.",
                    "Give it a type string, as in @DataTypeHint(\"DECIMAL(38, 10)\").");
            return SqlType.unknown(null);
        }
        return extractor.declaredBy(hint, new TypeUse(location, "This hint"));
    }

    /** The signature that the parameters of a method declare. */
    SqlSignature signature(ReflectedMethod method) {
        List<Argument> arguments = new ArrayList<>();
        for (int i = function.kind().firstArgument(); i < method.arity(); i++) {
            boolean context =
                    function.kind() == FlinkBase.PROCESS_TABLE
                            && method.parameterClasses().get(i).equals(Names.CONTEXT);
            if (!context && Annotation.on(method.parameter(i), Names.STATE_HINT) == null) {
                arguments.add(argument(method, i));
            }
        }
        return checked(new SqlSignature(arguments, method.isVarArgs(), false));
    }

    private Argument argument(ReflectedMethod method, int position) {
        VariableElement parameter = method.parameter(position);
        Location location = Location.of(parameter);
        Annotation argumentHint = Annotation.on(parameter, Names.ARGUMENT_HINT);
        Hint hint = Hint.on(parameter);
        if (argumentHint != null) {
            if (hint.isPresent()) {
                invalid(
                        location,
                        "The parameter '"
                                + parameter.getSimpleName()
                                + "' has both @ArgumentHint and @DataTypeHint.",
                        "Move the type inside: @ArgumentHint(type = @DataTypeHint(...)).");
            } else {
                hint = Hint.read(argumentHint.annotation("type"));
            }
        }
        if (hint.inputGroup != null) {
            return Argument.untyped(location, Names.OBJECT, argumentHint);
        }
        boolean table = isTable(argumentHint, location);
        int before = problems.size();
        SqlType type =
                extractor.extract(
                        hint,
                        function.scope(),
                        method.parameterType(position),
                        site(method, position));
        List<Problem> added = problems.subList(before, problems.size());
        if (table && Inference.hasError(added)) {
            String bridge = hint.bridgedTo == null ? "" : mirrors.erase(hint.bridgedTo);
            String rowClass = isRowClass(bridge) ? bridge : method.parameterClasses().get(position);
            if (isRowClass(rowClass)) {
                added.clear();
                return Argument.untyped(location, rowClass, argumentHint);
            }
        }
        return Argument.typed(
                location,
                method.isVarArgs() && position == method.arity() - 1 ? elementOf(type) : type,
                argumentHint);
    }

    private static SqlType elementOf(SqlType varArgs) {
        if (varArgs.root() == Root.ARRAY || varArgs.root() == Root.MULTISET) {
            return varArgs.children().get(0);
        }
        if (varArgs.toString().equals("BYTES")) {
            return SqlType.of(Root.TINYINT, "TINYINT").withNullable(false).bridgedTo("byte");
        }
        return varArgs.root() == Root.UNKNOWN ? SqlType.unknown(null) : varArgs;
    }

    private TypeUse site(ReflectedMethod method, int position) {
        VariableElement parameter = method.parameter(position);
        boolean inSource = isInSource(method);
        String description =
                inSource && !function.takesArgumentsInHook()
                        ? "The parameter '" + parameter.getSimpleName() + "'"
                        : "Input "
                                + (position + 1 - function.kind().firstArgument())
                                + " of "
                                + function.name();
        return new TypeUse(Location.of(parameter), description, inSource ? "" : "input");
    }

    private boolean isInSource(ReflectedMethod method) {
        TypeElement owner = Mirrors.ownerOf(method.element());
        return owner.equals(function.element()) || function.sources().contains(owner);
    }

    private TypeUse siteOfClass(String description, String hintAttribute) {
        return new TypeUse(Location.of(function.element()), description, hintAttribute);
    }

    private boolean isTable(@Nullable Annotation argumentHint, Location location) {
        Set<String> traits = Argument.traitsOf(argumentHint);
        if (traits.equals(Argument.SCALAR)) {
            return false;
        }
        if (function.kind() != FlinkBase.PROCESS_TABLE) {
            invalid(
                    location,
                    "Only a process table function takes arguments with the traits " + traits + ".",
                    "Remove the traits, or extend ProcessTableFunction.");
        } else if (traits.contains("SCALAR")
                || traits.contains("ROW_SEMANTIC_TABLE") == traits.contains("SET_SEMANTIC_TABLE")) {
            invalid(
                    location,
                    "The traits "
                            + traits
                            + " make this neither a plain scalar nor one kind of table.",
                    "Use SCALAR alone, or one of ROW_SEMANTIC_TABLE and SET_SEMANTIC_TABLE with further traits.");
        }
        return Argument.isTable(traits);
    }

    private static boolean isRowClass(String javaClass) {
        return javaClass.equals(Names.ROW) || javaClass.equals(Names.ROW_DATA);
    }

    private SqlSignature checked(SqlSignature signature) {
        Set<String> names = new HashSet<>();
        for (Argument argument : signature.arguments()) {
            String name = argument.name();
            if (name != null && !names.add(name)) {
                invalid(
                        argument.location(),
                        "Two arguments are named '" + name + "'.",
                        "Give each argument a name of its own.");
            }
            SqlType type = argument.type();
            if (argument.isOptional() && type != null && !type.isNullable()) {
                invalid(
                        argument.location(),
                        "An optional argument is NULL when left out, but this one is " + type + ".",
                        "Use a boxed class and a nullable type.");
            }
        }
        return signature;
    }

    /** The state that a method declares: its {@code @StateHint} parameters, or the accumulator. */
    List<SqlType> state(ReflectedMethod method) {
        List<SqlType> state = new ArrayList<>();
        for (int i = 0; i < method.arity(); i++) {
            Annotation hint = Annotation.on(method.parameter(i), Names.STATE_HINT);
            if (hint != null) {
                state.add(
                        checkedState(
                                extractor.extract(
                                        Hint.read(hint.annotation("type")),
                                        function.scope(),
                                        method.parameterType(i),
                                        site(method, i)),
                                hint));
            }
        }
        if (state.isEmpty() && function.kind().isAggregating()) {
            state.add(
                    extractor.extract(
                            Hint.NONE,
                            function.scope(),
                            function.accumulatorType(),
                            siteOfClass("The accumulator type", "accumulator")));
        }
        return state;
    }

    private SqlType checkedState(SqlType type, Annotation hint) {
        problems.addAll(StateRules.problems(type, hint, mirrors));
        return type;
    }

    /** The result that a method or the type argument of its class declares. */
    SqlType output(ReflectedMethod method) {
        ExecutableElement element = method.element();

        if (function.kind() == FlinkBase.SCALAR) {
            TypeUse site =
                    new TypeUse(
                            Location.of(element),
                            "The result of "
                                    + (function.takesArgumentsInHook() ? function.name() : method),
                            isInSource(method) ? "" : "output");
            return extractor.extract(Hint.on(element), function.scope(), method.returnType(), site);
        }
        Map<String, Hint> hints = new LinkedHashMap<>();
        List<Element> carriers = new ArrayList<>(function.classes());
        carriers.add(element);
        for (Element carrier : carriers) {
            Hint hint = Hint.on(carrier);
            if (hint.isPresent()) {
                hints.put(hint.settings(), hint);
            }
        }
        if (hints.size() > 1) {
            invalid(
                    Location.of(element),
                    "More than one @DataTypeHint on the method and its classes describes the result.",
                    "Keep one, or use @FunctionHint(output = ...) on each method.");
            return SqlType.unknown(null);
        }
        if (!hints.isEmpty()) {
            Hint hint = hints.values().iterator().next();
            return required(hint, Objects.requireNonNull(hint.location), "the result");
        }
        if (function.kind() != FlinkBase.ASYNC_SCALAR) {
            return extractor.extract(
                    Hint.NONE,
                    function.scope(),
                    function.outputType(),
                    siteOfClass("The result type", "output"));
        }
        List<? extends TypeMirror> completed =
                Mirrors.argumentsOf(function.scope().resolve(method.parameterType(0)));
        return completed.isEmpty()
                ? SqlType.unknown(null)
                : extractor.extract(
                        Hint.on(method.parameter(0)),
                        function.scope(),
                        completed.get(0),
                        new TypeUse(Location.of(method.parameter(0)), "The result"));
    }

    private void invalid(Location location, String fault, String fix) {
        problems.add(FindingKind.INVALID_HINT.at(location, fault + REJECTED, fix));
    }
}
