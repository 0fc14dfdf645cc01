package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;

/** Whether a value decides what a table function emits. In doubt, it does not. */
final class Emission {
    private Emission() {}

    /** Whether the value is part of an emitted row, or of a test that lets one through. */
    static boolean dependsOn(FunctionBodies code, Node value) {
        return dependsOn(code, value, new HashSet<>());
    }

    private static boolean dependsOn(FunctionBodies code, Node value, Set<Element> followed) {
        Node outer = value.parent();
        Node call = value.callOnIt();
        if (call != null) {
            return dependsOn(code, call, followed);
        } else if (value.argumentPosition() >= 0) {
            return FunctionBodies.isCollect(outer)
                    || (keepsItsArguments(outer) && dependsOn(code, outer, followed));
        } else if (outer.kind() == Tree.Kind.IF) {
            // A count of errors that ends the job is a fuse, and may start again after a restore.
            return (collects(outer) || endsTheCall(outer))
                    && outer.descendants().stream()
                            .noneMatch(node -> node.kind() == Tree.Kind.THROW);
        } else if (outer.kind() == Tree.Kind.ENHANCED_FOR_LOOP) {
            return collects(outer);
        } else if (outer.kind() == Tree.Kind.VARIABLE) {
            Element variable = outer.element();
            return variable != null
                    && followed.add(variable)
                    && code.source.mentions(variable).stream()
                            .anyMatch(use -> use.isName() && dependsOn(code, use, followed));
        }
        return (outer.tree() instanceof BinaryTree
                        || outer.tree() instanceof UnaryTree
                        || outer.kind() == Tree.Kind.TYPE_CAST
                        || outer.kind() == Tree.Kind.CONDITIONAL_EXPRESSION)
                && dependsOn(code, outer, followed);
    }

    /** Other calls may use a number only to pick one of several equals, such as connections. */
    private static boolean keepsItsArguments(Node call) {
        String owner = call.calledClass();
        return owner.startsWith("java.lang.")
                || owner.equals("java.util.Objects")
                || owner.startsWith("org.apache.flink.types.")
                || owner.startsWith("org.apache.flink.api.java.tuple.");
    }

    static boolean collects(Node code) {
        return code.descendants().stream().anyMatch(FunctionBodies::isCollect);
    }

    /**
     * Whether an {@code if} of the method's own block only returns, before something is emitted.
     */
    static boolean endsTheCall(Node test) {
        Node branch = test.children().get(1);
        List<Node> statements =
                branch.kind() == Tree.Kind.BLOCK ? branch.children() : List.of(branch);
        Node block = test.parent();
        return statements.size() == 1
                && statements.get(0).kind() == Tree.Kind.RETURN
                && block.parent().kind() == Tree.Kind.METHOD
                && block.children().stream()
                        .anyMatch(later -> test.precedes(later) && collects(later));
    }

    /** Whether the node's statement stands in one block with a statement that emits. */
    static boolean accompanies(Node node) {
        Node statement = node.statement();
        return statement.kind() == Tree.Kind.EXPRESSION_STATEMENT
                && statement.parent().kind() == Tree.Kind.BLOCK
                && statement.parent().children().stream()
                        .anyMatch(
                                other ->
                                        other.kind() == Tree.Kind.EXPRESSION_STATEMENT
                                                && collects(other));
    }
}
