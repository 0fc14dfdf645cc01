package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.Finding;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/**
 * A transient field arrives empty in the task, because no initializer or constructor runs there.
 */
public final class TransientFieldCheck implements BodyCheck {
    private static final String FIX =
            "Set it in open(FunctionContext), or remove 'transient' if its value is serializable.";

    @Override
    public void check(FunctionCode code, Reporter reporter) {
        for (VariableElement field : code.fields()) {
            if (field.getModifiers().contains(Modifier.TRANSIENT)
                    && field.getConstantValue() == null
                    && isSetOnlyHere(code, field)) {
                check(code, field, reporter);
            }
        }
    }

    private static boolean isSetOnlyHere(FunctionCode code, VariableElement field) {
        FunctionClass function = code.function;
        return !function.isSpecialized()
                && !function.declares("readObject")
                && !function.declares("readResolve")
                && !function.declares("writeReplace")
                && !function.declares("readExternal")
                && (field.getModifiers().contains(Modifier.PRIVATE)
                        || field.getModifiers().contains(Modifier.FINAL)
                        || (!code.isBase && Mirrors.ownerOf(field).equals(function.element())));
    }

    private static void check(FunctionCode code, VariableElement field, Reporter reporter) {
        Set<ExecutableElement> running =
                code.source.reachableFrom(
                        code.implementations(
                                "open",
                                "eval",
                                "onTimer",
                                "lookup",
                                "asyncLookup",
                                "createAccumulator",
                                "accumulate",
                                "retract",
                                "merge",
                                "getValue",
                                "emitValue",
                                "emitUpdateWithRetract"));
        boolean initialized = false;
        boolean read = false;
        boolean dereferenced = false;
        for (Node mention : code.source.mentions(field)) {
            Node scope = mention.scope();
            Element method = scope.element();
            Node value = mention.assignedValue();
            if (value != null || mention.isUpdated()) {
                if (method == null || method.getKind() == ElementKind.METHOD) {
                    return;
                }
                initialized |=
                        value != null
                                && !(value.tree() instanceof LiteralTree
                                        && value.tree()
                                                .toString()
                                                .matches("null|false|0(\\.0)?[LF]?"));
            } else if (mention.parent().tree() instanceof BinaryTree
                    && mention.parent().descendants().stream().anyMatch(Node::isNull)) {
                return;
            } else {
                while (scope.tree() instanceof LambdaExpressionTree) {
                    scope = scope.scope();
                }
                if (running.contains(scope.element())) {
                    read = true;
                    dereferenced |=
                            mention.parent().tree() instanceof MemberSelectTree
                                    || mention.parent().tree() instanceof EnhancedForLoopTree;
                }
            }
        }
        String fault =
                "Nothing sets the transient field '"
                        + field.getSimpleName()
                        + "' after Flink has shipped the function, so ";
        if (dereferenced
                && (initialized
                        || (field.getModifiers().contains(Modifier.PRIVATE)
                                && field.getAnnotationMirrors().isEmpty()))) {
            reporter.report(
                    Finding.TRANSIENT_FIELD_NULL.at(
                            field, fault + "the job fails with a NullPointerException.", FIX));
        } else if (read && initialized) {
            reporter.report(
                    Finding.TRANSIENT_FIELD_RESET.at(
                            field, fault + "it is silently null, 0 or false in the job.", FIX));
        }
    }
}
