package dev.udfkit.processor.internal.bodies;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Flink needs an instance: one that it makes from the class, or one that it is handed. */
public final class ConstructorCheck implements BodyCheck {
    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        List<ExecutableElement> constructors = code.function.constructors();
        for (ExecutableElement constructor : constructors) {
            if (!constructor.getModifiers().contains(Modifier.PRIVATE)
                    || !code.source.mentions(constructor).isEmpty()) {
                return;
            }
        }
        if (!code.isBase && code.function.element().getModifiers().contains(Modifier.PUBLIC)) {
            reporter.report(
                    FindingKind.NO_USABLE_CONSTRUCTOR.at(
                            constructors.get(0),
                            "Every constructor of "
                                    + code.function.name()
                                    + " is private and nothing calls one, so Flink can get no instance.",
                            "Make a constructor public."));
        }
    }

    /** Checks the functions that any class registers or calls by their class literal. */
    public static void checkRegistrations(
            AnalysedClass source, Mirrors mirrors, Reporter reporter) {
        for (Node literal : source.classLiterals()) {
            Element callee = literal.parent().element();
            Node named = literal.receiver();
            Element type = named == null ? null : named.element();
            int position = literal.argumentPosition();
            if (!(callee instanceof ExecutableElement)
                    || !(type instanceof TypeElement)
                    || !literal.parent().calledClass().startsWith("org.apache.flink.table.api.")) {
                continue;
            }
            List<? extends VariableElement> parameters =
                    ((ExecutableElement) callee).getParameters();
            if (position < parameters.size()
                    && Mirrors.argumentsOf(parameters.get(position).asType()).stream()
                            .anyMatch(
                                    bound ->
                                            mirrors.erase(bound)
                                                    .equals(Names.USER_DEFINED_FUNCTION))
                    && !isInstantiable((TypeElement) type)) {
                reporter.report(
                        FindingKind.NO_USABLE_CONSTRUCTOR.at(
                                literal.locatedIn(source.classes().get(0)),
                                "Flink cannot create "
                                        + type.getSimpleName()
                                        + " from its class, and refuses to register it.",
                                "Pass an instance, or make it a concrete top-level or static class with: public "
                                        + type.getSimpleName()
                                        + "()"));
            }
        }
    }

    private static boolean isInstantiable(TypeElement type) {
        return !type.getModifiers().contains(Modifier.ABSTRACT)
                && (!type.getNestingKind().isNested()
                        || type.getModifiers().contains(Modifier.STATIC))
                && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        // The default constructor of a non-public class is not public: that is the
                        // class's fault.
                        .anyMatch(
                                constructor ->
                                        constructor.getParameters().isEmpty()
                                                && (constructor
                                                                .getModifiers()
                                                                .contains(Modifier.PUBLIC)
                                                        || !type.getModifiers()
                                                                .contains(Modifier.PUBLIC)));
    }
}
