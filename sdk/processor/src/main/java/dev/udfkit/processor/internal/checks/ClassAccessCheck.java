package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;

/** Flink registers only public classes, even when it is handed an instance. */
public final class ClassAccessCheck implements Check {
    @Override
    public void check(FunctionClass function, Inference inference, Reporter reporter) {
        TypeElement type = function.element();
        // A lookup function may sit behind a cache or another wrapper, where Flink never sees it.
        if (type.getModifiers().contains(Modifier.PUBLIC) || function.belongsToConnector()) {
            return;
        }
        boolean named =
                type.getNestingKind() == NestingKind.TOP_LEVEL
                        || type.getNestingKind() == NestingKind.MEMBER;
        reporter.report(
                FindingKind.CLASS_NOT_PUBLIC.at(
                        type,
                        function.name() + " is not public, so Flink refuses to register it.",
                        named
                                ? "Make it public."
                                : "Move it into a public top-level class or a public static member class."));
    }
}
