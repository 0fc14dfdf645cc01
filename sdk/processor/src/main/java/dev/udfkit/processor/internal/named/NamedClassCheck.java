package dev.udfkit.processor.internal.named;

import dev.udfkit.processor.internal.checks.ClassCheck;
import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** A class with {@code @SqlFunction} must be a function that Flink can create from its name. */
public final class NamedClassCheck implements ClassCheck {
    @Override
    public void check(TypeElement type, Sources sources, Mirrors mirrors, Reporter reporter) {
        Annotation annotation = Annotation.on(type, Names.SQL_FUNCTION);
        if (annotation == null) {
            return;
        }
        Location at = annotation.location();
        String name = type.getSimpleName().toString();
        String refusal = ", so CREATE FUNCTION would pass and the first query fail.";
        Set<Modifier> modifiers = type.getModifiers();

        if (annotation.isFalse("deterministic")) {
            reporter.report(
                    FindingKind.IGNORED_ATTRIBUTE.at(
                            at,
                            "'deterministic' applies to methods only. Flink asks "
                                    + name
                                    + " itself.",
                            "Remove it, and override isDeterministic."));
        }
        if (annotation.constant("onError") != null) {
            reporter.report(
                    FindingKind.IGNORED_ATTRIBUTE.at(
                            at,
                            "'onError' applies to methods only, and "
                                    + name
                                    + " would go on as before.",
                            "Write the function as a method with @SqlFunction, or remove onError."));
        }

        if (!mirrors.isSubclass(mirrors.erase(type.asType()), Names.USER_DEFINED_FUNCTION)) {
            reporter.report(
                    FindingKind.NOT_A_SQL_FUNCTION.at(
                            at,
                            name + " is no SQL function" + refusal,
                            "Extend a base class from dev.udfkit.sdk or org.apache.flink.table.functions, or remove @SqlFunction."));
        } else if (modifiers.contains(Modifier.ABSTRACT)) {
            reporter.report(
                    FindingKind.NOT_CREATABLE.at(
                            at,
                            name + " is abstract" + refusal,
                            "Move @SqlFunction to each concrete subclass."));
        } else if (type.getNestingKind() != NestingKind.TOP_LEVEL
                && !modifiers.contains(Modifier.STATIC)) {
            reporter.report(
                    FindingKind.NOT_CREATABLE.at(
                            at,
                            name + " needs an instance of the class around it" + refusal,
                            "Make it a static member class."));
        } else if (modifiers.contains(Modifier.PUBLIC) // Otherwise ClassNotPublic says it all.
                && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        .noneMatch(NamedClassCheck::isPublicDefault)) {
            reporter.report(
                    FindingKind.NOT_CREATABLE.at(
                            at,
                            name + " has no public constructor without parameters" + refusal,
                            "Add public "
                                    + name
                                    + "(), and read settings from job parameters in open."));
        }
    }

    private static boolean isPublicDefault(ExecutableElement constructor) {
        return constructor.getParameters().isEmpty()
                && constructor.getModifiers().contains(Modifier.PUBLIC);
    }
}
