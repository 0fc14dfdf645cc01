package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.checks.ClassCheck;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.KnownTypes;
import java.util.List;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * An annotated method must have got its function. The generator reports the errors that stop it,
 * but cannot say that it never ran, and does not know the checker's mode for warnings.
 */
public final class MethodCheck implements ClassCheck {
    private @Nullable KnownTypes known;

    @Override
    public void check(TypeElement type, Sources sources, Mirrors mirrors, Reporter reporter) {
        if (known == null) {
            known = new KnownTypes(mirrors);
        }
        for (List<FunctionMethod> methods : MethodFunction.groupsIn(type)) {
            FunctionMethod method = methods.get(0);
            // This throws for a class that does not resolve, which the compiler reports.
            MethodFunction function = MethodFunction.read(methods, mirrors, sources, known);
            for (Problem problem : function.problems()) {
                if (!problem.isError()) {
                    reporter.report(problem);
                }
            }
            if (Mirrors.isLocal(type)) {
                reporter.refuse(
                        FindingKind.NOT_GENERATED.at(
                                method.element(),
                                "No function is generated for a method of a local or anonymous class.",
                                "Move the method to a top-level or a static member class."),
                        method.element());
            } else if (sources.trees() != null
                    && mirrors.find(method.generatedClass(mirrors)) == null) {
                reporter.refuse(
                        FindingKind.NOT_GENERATED.at(
                                method.element(),
                                "udfkit's annotation processor has not run, so the jar would lack the function for "
                                        + method
                                        + ".",
                                "If javac reports another error, fix that first: some keep all processors from running. Otherwise pass -proc:full to javac, in Maven by the property maven.compiler.proc. If the build lists its processors, add udfkit-processor."),
                        method.element());
            }
        }
    }
}
