package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A write that keeps the larger, or the smaller, of a field and a candidate. */
final class Extreme {
    final boolean isMaximum;
    final Node candidate;

    private Extreme(boolean isMaximum, Node candidate) {
        this.isMaximum = isMaximum;
        this.candidate = candidate;
    }

    /**
     * Reads {@code Math.max}, a conditional expression or a write under {@code if}, or gives null.
     */
    static @Nullable Extreme keptBy(Node value, Predicate<Node> isField) {
        String name = value.callName();
        if ((name.equals("max") || name.equals("min"))
                && value.calledClass().startsWith("java.lang.")) {
            List<Node> pair = value.arguments();
            int field = isField.test(pair.get(0)) ? 0 : 1;
            return isField.test(pair.get(field))
                    ? new Extreme(name.equals("max"), pair.get(1 - field))
                    : null;
        }
        if (value.tree() instanceof ConditionalExpressionTree) {
            List<Node> parts = value.children();
            if (isField.test(parts.get(2))) {
                return takenIf(parts.get(0), parts.get(1), isField);
            }
            Extreme refused =
                    isField.test(parts.get(1)) && isComparison(parts.get(0))
                            ? takenIf(parts.get(0), parts.get(2), isField)
                            : null;
            return refused == null ? null : new Extreme(!refused.isMaximum, refused.candidate);
        }
        Node branch = value.statement();
        branch = branch.parent().kind() == Tree.Kind.BLOCK ? branch.parent() : branch;
        Node outer = branch.parent();
        return outer.tree() instanceof IfTree
                        && branch.is(((IfTree) outer.tree()).getThenStatement())
                ? takenIf(outer.children().get(0), value, isField)
                : null;
    }

    /** With {@code ||} something else may let the first value in, so only {@code &&} is read. */
    private static @Nullable Extreme takenIf(Node test, Node candidate, Predicate<Node> isField) {
        if (test.kind() == Tree.Kind.CONDITIONAL_AND) {
            Extreme left = takenIf(test.children().get(0), candidate, isField);
            return left != null ? left : takenIf(test.children().get(1), candidate, isField);
        }
        if (!isComparison(test)) {
            return null;
        }
        boolean leftIsLarger =
                test.kind() == Tree.Kind.GREATER_THAN
                        || test.kind() == Tree.Kind.GREATER_THAN_EQUAL;
        List<Node> sides = sidesOf(test);
        for (int side = 0; side < 2; side++) {
            if (sides.get(side).readsAs(candidate) && isField.test(sides.get(1 - side))) {
                return new Extreme(leftIsLarger == (side == 0), candidate);
            }
        }
        return null;
    }

    static boolean isComparison(Node test) {
        Tree.Kind kind = test.kind();
        return kind == Tree.Kind.GREATER_THAN
                || kind == Tree.Kind.GREATER_THAN_EQUAL
                || kind == Tree.Kind.LESS_THAN
                || kind == Tree.Kind.LESS_THAN_EQUAL;
    }

    /** The a and b of {@code a < b}, {@code compare(a, b) < 0} or {@code a.compareTo(b) < 0}. */
    static List<Node> sidesOf(Node comparison) {
        List<Node> operands = comparison.children();
        Node call = operands.get(0);
        if (call.callName().startsWith("compare")
                && call.calledClass().startsWith("java.lang.")
                && operands.get(1).tree().toString().equals("0")) {
            List<Node> arguments = call.arguments();
            Node receiver = call.receiver();
            if (call.callName().equals("compare")) {
                return arguments;
            } else if (call.callName().equals("compareTo") && receiver != null) {
                return List.of(receiver, arguments.get(0));
            }
        }
        return operands;
    }
}
