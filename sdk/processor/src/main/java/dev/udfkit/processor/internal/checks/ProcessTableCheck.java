package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Argument;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Root;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** The rules that only process table functions have. */
public final class ProcessTableCheck implements Check {
    private static final String SET = "SET_SEMANTIC_TABLE";
    private static final String UPDATES = "SUPPORT_UPDATES";
    private static final String PASS_THROUGH = "PASS_COLUMNS_THROUGH";

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (function.kind() != FlinkBase.PROCESS_TABLE || inference.calls().isEmpty()) {
            return;
        }
        Call call = inference.calls().get(0);
        for (Call other : inference.calls()) {
            if (other.signature().isVarArgs()
                    || (!other.signature().equals(call.signature())
                            && (other.signature().isKnown() || call.signature().isKnown()))) {
                reject(
                        reporter,
                        Location.of(other.method().element()),
                        "A process table function has one fixed signature, without overloads or varargs.",
                        "Keep one eval, and mark arguments with @ArgumentHint(isOptional = true).");
                return;
            }
        }
        List<Argument> tables = new ArrayList<>();
        for (Argument argument : call.signature().arguments()) {
            checkName(call, argument, reporter);
            if (argument.isTable()) {
                tables.add(argument);
            } else if (argument.type() == null) {
                reject(
                        reporter,
                        argument.location(),
                        "A scalar argument of a process table function cannot take any type.",
                        "Give it one SQL type.");
            }
        }
        for (Argument table : tables) {
            checkTable(table, tables.size(), reporter);
            if (!call.state().isEmpty() && !table.traits().contains(SET)) {
                reporter.report(
                        FindingKind.PROCESS_TABLE_RULE.at(
                                table.location(),
                                "State is kept by key, and a table with row semantics has none. The job fails as it starts.",
                                "Declare the table with ArgumentTrait." + SET + "."));
            }
        }
        checkOnTimer(function, call, reporter);
    }

    private static void checkName(Call call, Argument argument, Reporter reporter) {
        String name = argument.name();
        // Once a hint names one parameter, Flink sees the others' names only with -parameters.
        if (!call.signature().isHinted()
                && call.method().element().getParameters().stream()
                        .noneMatch(ProcessTableCheck::isNamedByHint)) {
            name = argument.location().element().getSimpleName().toString();
        }
        if ("uid".equals(name) || "on_time".equals(name)) {
            reject(
                    reporter,
                    argument.location(),
                    "The argument name '" + name + "' is reserved for a system argument.",
                    "Rename it.");
        }
    }

    private static boolean isNamedByHint(VariableElement parameter) {
        return Stream.of(Names.ARGUMENT_HINT, Names.STATE_HINT)
                .map(name -> Annotation.on(parameter, name))
                .anyMatch(hint -> hint != null && hint.string("name") != null);
    }

    private static void checkTable(Argument table, int tables, Reporter reporter) {
        Set<String> traits = table.traits();
        SqlType type = table.type();
        Location location = table.location();
        for (List<String> rule :
                List.of(
                        List.of("OPTIONAL_PARTITION_BY", SET),
                        List.of("REQUIRE_UPDATE_BEFORE", UPDATES),
                        List.of("REQUIRE_FULL_DELETE", UPDATES))) {
            if (traits.contains(rule.get(0)) && !traits.contains(rule.get(1))) {
                reject(
                        reporter,
                        location,
                        "The trait " + rule.get(0) + " needs " + rule.get(1) + ".",
                        "Add that trait, or remove this one.");
            }
        }
        if (table.isOptional()) {
            reject(
                    reporter,
                    location,
                    "A table argument cannot be optional.",
                    "Remove isOptional.");
        }
        if (type == null
                ? Names.OBJECT.equals(table.javaClass())
                : type.root() != Root.UNKNOWN && !type.isComposite()) {
            reject(
                    reporter,
                    location,
                    "A table argument must be a row or a structured type.",
                    "Declare it as Row, or as a class with a field for each column.");
        } else if (type != null && type.root() == Root.STRUCTURED && traits.contains(UPDATES)) {
            reject(
                    reporter,
                    location,
                    "A table that supports updates must be a Row, which carries the kind of change.",
                    "Declare it as Row.");
        }
        if (tables > 1 && !traits.contains(SET)) {
            reject(
                    reporter,
                    location,
                    "With several table arguments, each needs set semantics.",
                    "Declare it with ArgumentTrait." + SET + ".");
        }
        if (traits.contains(PASS_THROUGH) && (tables > 1 || traits.contains(UPDATES))) {
            reject(
                    reporter,
                    location,
                    "Columns can be passed through only from a single table without updates.",
                    "Remove " + PASS_THROUGH + " and emit the columns yourself.");
        }
    }

    private static void checkOnTimer(FunctionClass function, Call call, Reporter reporter) {
        List<ReflectedMethod> methods = function.methods("onTimer");
        List<@Nullable String> withContext = call.stateClasses();
        withContext.add(0, Names.FUNCTIONS + "ProcessTableFunction.OnTimerContext");
        if (!methods.isEmpty()
                && methods.stream()
                        .noneMatch(
                                method ->
                                        method.isVoid()
                                                && (method.accepts(call.stateClasses(), true)
                                                        || method.accepts(withContext, true)))) {
            reject(
                    reporter,
                    Location.of(methods.get(0).element()),
                    "onTimer must be void and take exactly the state of eval, after an optional context.",
                    "Write: public void onTimer"
                            + withContext.stream()
                                    .map(name -> name == null ? "?" : Names.simple(name))
                                    .collect(Collectors.joining(", ", "(", ")")));
        }
    }

    private static void reject(Reporter reporter, Location location, String fault, String fix) {
        reporter.report(
                FindingKind.PROCESS_TABLE_RULE.at(
                        location,
                        fault + " Flink rejects every query that calls the function.",
                        fix));
    }
}
