package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;

/**
 * The result of a scalar function must not come from chance or the clock while it claims to be
 * deterministic. A time that only feeds a metric, a log or a cache does not reach the result.
 */
public final class DeterminismCheck implements BodyCheck {
    private static final Set<String> SOURCES =
            Set.of(
                    "java.lang.Math.random",
                    "java.lang.StrictMath.random",
                    "java.lang.System.currentTimeMillis",
                    "java.lang.System.nanoTime",
                    "java.util.UUID.randomUUID",
                    "java.util.concurrent.ThreadLocalRandom.current");
    private static final Set<String> SOURCES_WHEN_NEW =
            Set.of(
                    "java.util.Date",
                    "java.util.Random",
                    "java.util.SplittableRandom",
                    "java.security.SecureRandom");

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        FunctionClass function = code.function;
        if (function.kind() != FlinkBase.SCALAR
                || code.isBase
                || function.declares("isDeterministic")
                || function.declares("supportsConstantFolding")) {
            return;
        }
        check(
                code.source,
                code.implementations("eval"),
                function.element(),
                "Add: @Override public boolean isDeterministic() { return false; }",
                reporter);
    }

    /** Checks methods with {@code @SqlFunction}. */
    public static void checkMethods(
            List<FunctionMethod> methods, AnalysedClass source, Reporter reporter) {
        for (FunctionMethod method : methods) {
            if (method.isDeterministic()) {
                check(
                        source,
                        List.of(method.element()),
                        method.owner(),
                        "Write: @SqlFunction(deterministic = false)",
                        reporter);
            }
        }
    }

    private static void check(
            AnalysedClass source,
            List<ExecutableElement> entries,
            Element function,
            String fix,
            Reporter reporter) {
        for (ExecutableElement method : source.reachableFrom(entries)) {
            List<Node> body = source.body(method);
            for (Node node : body) {
                if (isSource(node)
                        && body.stream()
                                .noneMatch(
                                        other ->
                                                other.callName().equals("setSeed")
                                                        || other.callName().equals("setTime"))
                        && reachesResult(source, node, entries, new HashSet<>())) {
                    reporter.report(
                            FindingKind.NONDETERMINISTIC.at(
                                    node.locatedIn(function),
                                    "The result depends on chance or the clock, but the function claims to be deterministic. With constant arguments Flink calls it once while planning, and every row gets that value.",
                                    fix));
                    return;
                }
            }
        }
    }

    private static boolean isSource(Node node) {
        if (node.kind() == Tree.Kind.NEW_CLASS) {
            return node.arguments().isEmpty() && SOURCES_WHEN_NEW.contains(node.calledClass());
        }
        String name = node.callName();
        if (name.isEmpty()) {
            return false;
        }
        String owner = node.calledClass();
        Node receiver = node.receiver();
        Element generator = receiver == null ? null : receiver.element();
        return SOURCES.contains(owner + "." + name)
                || (name.equals("now")
                        && owner.startsWith("java.time.")
                        && node.arguments().stream()
                                .noneMatch(
                                        argument ->
                                                String.valueOf(argument.type()).endsWith("Clock")))
                || (name.startsWith("next")
                        && owner.startsWith("java.")
                        && owner.contains("Random")
                        && generator != null
                        && generator.getKind() == ElementKind.FIELD);
    }

    private static boolean reachesResult(
            AnalysedClass source, Node value, List<ExecutableElement> entries, Set<Element> seen) {
        Node outer = value.parent();
        Tree tree = outer.tree();
        Element next = null;
        if (tree instanceof ReturnTree) {
            next = value.scope().element();
            if (entries.contains(next)) {
                return true;
            }
        } else if (tree instanceof VariableTree) {
            next = outer.element();
        } else if (tree instanceof AssignmentTree || tree instanceof CompoundAssignmentTree) {
            Tree target =
                    tree instanceof AssignmentTree
                            ? ((AssignmentTree) tree).getVariable()
                            : ((CompoundAssignmentTree) tree).getVariable();
            next = value.is(target) ? null : outer.child(target).element();
        } else if (value.argumentPosition() >= 0) {
            Node receiver = outer.receiver();
            Element holder = receiver == null ? null : receiver.element();
            if (!Mirrors.isLibraryClass(outer.calledClass())
                    || outer.calledClass().endsWith("Map")) {
                return false;
            }
            boolean collected = outer.callName().equals("append") || outer.callName().equals("add");
            if (!collected || !(outer.parent().tree() instanceof ExpressionStatementTree)) {
                return reachesResult(source, outer, entries, seen);
            }
            next = holder;
        } else if (tree instanceof ExpressionTree && !(tree instanceof LambdaExpressionTree)) {
            return reachesResult(source, outer, entries, seen);
        }
        if (next == null || next.getKind() == ElementKind.FIELD || !seen.add(next)) {
            return false;
        }
        return source.mentions(next).stream()
                .anyMatch(
                        mention ->
                                !(mention.tree() instanceof VariableTree)
                                        && reachesResult(source, mention, entries, seen));
    }
}
