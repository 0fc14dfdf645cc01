package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Shapes;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Mistakes with the hooks of udfkit's base classes, which Flink itself never looks at. */
public final class HookCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        if (!function.usesSdk()) {
            return;
        }
        for (String hook :
                List.of(
                        "apply",
                        "parse",
                        "add",
                        "remove",
                        "combine",
                        "emit",
                        "compute",
                        "getValue")) {
            List<ExecutableElement> methods = function.declaredMethods(hook);
            for (ExecutableElement method : methods) {
                Location hint = Annotation.anyHint(method);
                if (hint != null && function.implementsHook(method)) {
                    reporter.report(
                            FindingKind.HINT_ON_HOOK.at(
                                    hint,
                                    "Flink reads no hints from the hook '"
                                            + hook
                                            + "', so this one has no effect.",
                                    function.takesArgumentsInHook()
                                            ? "Move it to the class: " + classHint(function, method)
                                            : "Move it to accumulate, where it gives the type of the result."));
                }
            }
        }
        if (function.kind().isAggregating()
                && function.takesArgumentsInHook()
                && !function.mainMethods().isEmpty()) {
            int arity = function.mainMethods().get(0).arity();
            checkInterface(function, "remove", arity, "retract", reporter);
            checkInterface(function, "combine", 2, "merge", reporter);
        }
    }

    private static String classHint(FunctionClass function, ExecutableElement hook) {
        StringJoiner attributes = new StringJoiner(", ", "@FunctionHint(", ")");
        List<? extends VariableElement> parameters = hook.getParameters();
        int first = function.kind().firstArgument();
        if (first == 1 && writtenHint(parameters.get(0)) != null) {
            attributes.add("accumulator = " + writtenHint(parameters.get(0)));
        }
        List<? extends VariableElement> inputs = parameters.subList(first, parameters.size());
        if (inputs.stream().anyMatch(input -> writtenHint(input) != null)) {
            attributes.add(
                    inputs.stream()
                            .map(
                                    input ->
                                            Objects.requireNonNullElseGet(
                                                    writtenHint(input),
                                                    () ->
                                                            "@DataTypeHint(bridgedTo = "
                                                                    + Names.simple(
                                                                            function.classOf(
                                                                                    input.asType()))
                                                                    + ".class)"))
                            .collect(Collectors.joining(", ", "input = {", "}")));
        }
        if (writtenHint(hook) != null) {
            attributes.add("output = " + writtenHint(hook));
        }
        return attributes.setEmptyValue("@FunctionHint(...)").toString();
    }

    private static @Nullable String writtenHint(Element element) {
        Annotation argument = Annotation.on(element, Names.ARGUMENT_HINT);
        Annotation hint =
                argument == null
                        ? Annotation.on(element, Names.DATA_TYPE_HINT)
                        : argument.annotation("type");
        return hint == null
                ? null
                : String.valueOf(hint.location().annotation())
                        .replace(Names.HINTS, "")
                        .replace("inputGroup=ANY", "inputGroup = InputGroup.ANY");
    }

    private static void checkInterface(
            FunctionClass function, String hook, int arity, String flinkMethod, Reporter reporter) {
        if (function.declares(flinkMethod)) {
            return;
        }
        for (ExecutableElement method : function.declaredMethods(hook)) {
            List<? extends VariableElement> parameters = method.getParameters();
            if (parameters.size() == arity
                    && Shapes.mayBeAccumulator(function, parameters.get(0).asType())
                    && !Syntax.mayBeHelper(function.sources(), method)) {
                StringJoiner missing =
                        new StringJoiner(
                                ", ",
                                hook.equals("combine")
                                        ? "Mergeable<"
                                        : arity == 2 ? "Retractable<" : "BinaryRetractable<",
                                ">");
                if (hook.equals("remove")) {
                    parameters
                            .subList(1, arity)
                            .forEach(input -> missing.add(function.describe(input.asType())));
                }
                missing.add(function.describe(function.accumulatorType()));
                reporter.report(
                        FindingKind.HOOK_WITHOUT_INTERFACE.at(
                                method,
                                "Without its interface nothing calls '"
                                        + hook
                                        + "', and Flink sees a function that cannot "
                                        + flinkMethod
                                        + ".",
                                "Add to the class: implements " + missing));
            }
        }
    }
}
