package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.UnionType;

/** {@code collect} runs the rest of the pipeline, whose failures must not be taken for ours. */
public final class SwallowedExceptionCheck implements BodyCheck {
    private static final Set<String> BROAD =
            Set.of("java.lang.Throwable", "java.lang.Exception", "java.lang.RuntimeException");
    private static final String RETHROWS = "(?i).*(throw|propagate).*|fail";

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        FlinkBase kind = code.function.kind();
        if (kind.isScalar() || kind.isAsync() || kind == FlinkBase.AGGREGATE) {
            return;
        }
        for (ExecutableElement method :
                code.source.reachableFrom(
                        code.implementations(
                                "eval", "onTimer", "emitValue", "emitUpdateWithRetract"))) {
            for (Node statement : code.source.body(method, Tree.Kind.TRY)) {
                check(code, statement, reporter);
            }
        }
    }

    private static void check(FunctionBodies code, Node statement, Reporter reporter) {
        TryTree tree = (TryTree) statement.tree();
        for (CatchTree clause : tree.getCatches()) {
            Node handler = statement.child(clause);
            TypeMirror caught = handler.child(clause.getParameter()).type();

            List<? extends TypeMirror> types =
                    caught == null
                            ? List.of()
                            : caught.getKind() == TypeKind.UNION
                                    ? ((UnionType) caught).getAlternatives()
                                    : List.of(caught);
            if (types.stream().anyMatch(type -> BROAD.contains(code.function.classOf(type)))) {
                if (contains(
                                code,
                                statement.child(tree.getBlock()),
                                SwallowedExceptionCheck::collects)
                        && !contains(
                                code,
                                handler,
                                node ->
                                        node.tree() instanceof ThrowTree
                                                || node.callName().matches(RETHROWS))) {
                    reporter.report(
                            FindingKind.SWALLOWED_EXCEPTION.at(
                                    code.at(handler),
                                    "This also catches what collect throws, which is any failure further down the pipeline. Rows are silently lost and the job succeeds.",
                                    "Call collect after the try block, or catch a narrower exception."));
                }
                return; // Later clauses see no unchecked exception.
            }
        }
    }

    private static boolean collects(Node node) {
        if (node.tree() instanceof MemberReferenceTree) {
            return ((MemberReferenceTree) node.tree()).getName().contentEquals("collect")
                    && node.calledClass().startsWith("org.apache.flink.");
        }
        return FunctionBodies.isCollect(node)
                || (node.callName().equals("collect")
                        && node.calledClass().equals(Names.COLLECTOR));
    }

    /** Whether a block, or a helper that it calls, has such a node. */
    private static boolean contains(FunctionBodies code, Node block, Predicate<Node> test) {
        List<Node> nodes = new ArrayList<>(block.descendants());
        List<ExecutableElement> helpers =
                nodes.stream()
                        .filter(node -> !node.callName().isEmpty())
                        .map(Node::element)
                        .filter(ExecutableElement.class::isInstance)
                        .map(ExecutableElement.class::cast)
                        .collect(Collectors.toList());
        code.source
                .reachableFrom(helpers)
                .forEach(helper -> nodes.addAll(code.source.body(helper)));
        return nodes.stream().anyMatch(test);
    }
}
