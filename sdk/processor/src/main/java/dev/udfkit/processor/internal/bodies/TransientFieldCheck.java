package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * A transient field arrives empty in the task, because no initializer or constructor runs there.
 */
public final class TransientFieldCheck implements BodyCheck {
    private static final String FIX =
            "Set it in open(FunctionContext), or remove 'transient' if its value is serializable.";

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        for (VariableElement field : code.function.fields()) {
            if (field.getModifiers().contains(Modifier.TRANSIENT)
                    && field.getConstantValue() == null
                    && isSetOnlyHere(code, field)) {
                check(code, field, reporter);
            }
        }
    }

    private static boolean isSetOnlyHere(FunctionBodies code, VariableElement field) {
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

    private static @Nullable Element methodAround(Node node) {
        return node.scope().tree() instanceof LambdaExpressionTree
                ? methodAround(node.scope())
                : node.scope().element();
    }

    /** A field that only the planner reads, as in {@code getTypeInference}, need not be shipped. */
    private static Set<ExecutableElement> methodsOfJob(FunctionBodies code) {
        return code.source.reachableFrom(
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
    }

    private static void check(FunctionBodies code, VariableElement field, Reporter reporter) {

        boolean initialized = false;
        List<Node> reads = new ArrayList<>();
        for (Node mention : code.source.mentions(field)) {
            Element method = mention.scope().element();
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
                reads.add(mention);
            }
        }
        Set<ExecutableElement> running = methodsOfJob(code);
        reads.removeIf(mention -> !running.contains(methodAround(mention)));
        boolean dereferenced =
                reads.stream()
                        .map(mention -> mention.parent().tree())
                        .anyMatch(
                                use ->
                                        use instanceof MemberSelectTree
                                                || use instanceof EnhancedForLoopTree);
        String fault =
                "Nothing sets the transient field '"
                        + field.getSimpleName()
                        + "' after Flink has shipped the function, so ";
        if (dereferenced
                && (initialized
                        || (field.getModifiers().contains(Modifier.PRIVATE)
                                && field.getAnnotationMirrors().isEmpty()))) {
            reporter.report(
                    FindingKind.TRANSIENT_FIELD_NULL.at(
                            field, fault + "the job fails with a NullPointerException.", FIX));
        } else if (!reads.isEmpty() && initialized) {
            reporter.report(
                    FindingKind.TRANSIENT_FIELD_RESET.at(
                            field, fault + "it is silently null, 0 or false in the job.", FIX));
        }
    }
}
