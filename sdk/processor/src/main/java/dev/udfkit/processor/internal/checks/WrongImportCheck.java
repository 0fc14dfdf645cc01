package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Three libraries have an {@code AggregateFunction}, and Flink SQL takes only one of them. */
public final class WrongImportCheck implements ClassCheck {
    private static final Set<String> NAMESAKES =
            Set.of(
                    "org.apache.flink.api.common.functions.AggregateFunction",
                    "org.apache.calcite.schema.AggregateFunction");

    @Override
    public void check(TypeElement type, Sources sources, Mirrors mirrors, Reporter reporter) {
        for (TypeMirror implemented : type.getInterfaces()) {
            String name = Mirrors.nameOf(Mirrors.elementOf(implemented));
            if (NAMESAKES.contains(name)
                    && !mirrors.isSubclass(
                            mirrors.erase(type.asType()), Names.USER_DEFINED_FUNCTION)
                    && isMeantForSql(type, sources)) {
                reporter.report(
                        FindingKind.WRONG_IMPORT.at(
                                type,
                                type.getSimpleName()
                                        + " is written for SQL but implements "
                                        + name
                                        + ", which Flink SQL cannot call.",
                                "Import "
                                        + Names.FUNCTIONS
                                        + "AggregateFunction and write: extends AggregateFunction<OUT, ACC>"));
            }
        }
    }

    private static boolean isMeantForSql(TypeElement type, Sources sources) {
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (method.getSimpleName().contentEquals("accumulate")
                    && method.getModifiers().contains(Modifier.PUBLIC)
                    && !Syntax.mayBeHelper(sources, method)) {
                return true;
            }
        }
        return !Annotation.functionHints(type).isEmpty();
    }
}
