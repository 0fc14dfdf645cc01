package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The methods that Flink finds by name must exist, and each of that name must be callable. */
public final class RequiredMethodsCheck implements Check {
    private static final List<String> EMIT_METHODS = List.of("emitValue", "emitUpdateWithRetract");

    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        FlinkBase kind = function.kind();
        if (kind == FlinkBase.PROCESS_TABLE
                && (!function.mainMethods().isEmpty() || function.isSpecialized())) {
            return; // Flink takes its public eval and ignores the others.
        }
        List<String> names = new ArrayList<>(List.of(kind.mainMethod()));
        require(function, names, reporter);
        if (kind.isAggregating()) {
            names.addAll(List.of("retract", "merge"));
        }
        if (kind == FlinkBase.TABLE_AGGREGATE) {
            require(function, EMIT_METHODS, reporter);
            names.addAll(EMIT_METHODS);
        }
        for (String name : names) {
            for (ExecutableElement method : inClasses(function, name)) {
                checkModifiers(function, method, reporter);
            }
        }
    }

    private static List<ExecutableElement> inClasses(FunctionClass function, String name) {
        List<ExecutableElement> methods = new ArrayList<>();
        for (ExecutableElement method : function.declaredMethods(name)) {
            if (Mirrors.ownerOf(method).getKind().isClass()) {
                methods.add(method);
            }
        }
        return methods;
    }

    private static void require(
            FunctionClass function, List<String> alternatives, Reporter reporter) {
        for (String name : alternatives) {
            if (!inClasses(function, name).isEmpty()) {
                return;
            }
        }
        String name = alternatives.get(0);
        String fault =
                function.name()
                        + " has no method named "
                        + String.join(" or ", alternatives)
                        + ", so Flink refuses to register it.";
        if (function.declares(name)) {
            reporter.report(
                    FindingKind.MISSING_METHOD.at(
                            function.element(),
                            fault + " It does not look in interfaces.",
                            "Override it in the class: "
                                    + expected(
                                            function,
                                            name,
                                            function.declaredMethods(name).get(0))));
            return;
        }
        for (ExecutableElement method : function.declaredMethods()) {
            String written = method.getSimpleName().toString();
            for (String intended : alternatives) {
                if (Spelling.resembles(written, intended)) {
                    reporter.report(
                            FindingKind.MISSING_METHOD.at(
                                    method,
                                    fault,
                                    "Rename '"
                                            + written
                                            + "': "
                                            + expected(function, intended, method)));
                    return;
                }
            }
        }
        reporter.report(
                FindingKind.MISSING_METHOD.at(
                        function.element(), fault, "Add: " + expected(function, name, null)));
    }

    private static String expected(
            FunctionClass function, String name, @Nullable ExecutableElement written) {
        if (EMIT_METHODS.contains(name)) {
            return EmitCheck.expected(function, name);
        }
        return name.equals("merge")
                ? MergeCheck.expected(function)
                : Shapes.expected(function, name, written);
    }

    private static void checkModifiers(
            FunctionClass function, ExecutableElement method, Reporter reporter) {
        String name = method.getSimpleName().toString();
        Set<Modifier> modifiers = method.getModifiers();
        String refused = " Flink refuses to register a function with any such method of that name.";
        if (modifiers.contains(Modifier.ABSTRACT)) {
            reporter.report(
                    FindingKind.METHOD_MODIFIERS.at(
                            method,
                            "'"
                                    + name
                                    + "' is abstract in "
                                    + Mirrors.ownerOf(method).getSimpleName()
                                    + "."
                                    + refused,
                            "Remove the declaration, or implement it there by calling an abstract method of another name."));
        } else if (!modifiers.contains(Modifier.PUBLIC)) {
            reporter.report(
                    FindingKind.METHOD_MODIFIERS.at(
                            method,
                            "'" + name + "' is not public." + refused,
                            "Rename it if it is a helper, or write: "
                                    + expected(function, name, method)));
        } else if (modifiers.contains(Modifier.STATIC) && !function.kind().isScalar()) {
            reporter.report(
                    FindingKind.METHOD_MODIFIERS.at(
                            method,
                            "'" + name + "' is static." + refused,
                            "Write: " + expected(function, name, method)));
        } else if (!Mirrors.ownerOf(method).getModifiers().contains(Modifier.PUBLIC)
                && !Mirrors.ownerOf(method).equals(function.element())
                && function.methods(name).stream()
                        .allMatch(
                                reflected ->
                                        reflected.bridged() == null
                                                && reflected.element().equals(method))) {
            // The compiler makes other methods reachable through a bridge, but not final or static
            // ones.
            reporter.report(
                    FindingKind.CLASS_NOT_PUBLIC.at(
                            Mirrors.ownerOf(method),
                            "The code that Flink generates cannot call '"
                                    + name
                                    + "' in a class that is not public, so the job fails as it starts.",
                            "Make " + Mirrors.ownerOf(method).getSimpleName() + " public."));
        }
    }
}
