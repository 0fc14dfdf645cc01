package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.checks.Syntax;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A node of an attributed tree, with what javac has resolved it to. Parentheses are left out. */
final class Node {
    private final Trees trees;
    private final TreePath root;
    private final Tree tree;
    private final Tree.Kind kind;
    private final @Nullable Node parent;

    /** All nodes of the tree, parents first. This one and those below it are a range of them. */
    private final List<Node> all;

    private final int start;
    private int end;
    private @Nullable Element element;
    private @Nullable String callName;

    /** Opens a node that is about to be added to {@code all}. */
    Node(
            Trees trees,
            TreePath root,
            Tree tree,
            Tree.Kind kind,
            @Nullable Node parent,
            List<Node> all) {
        this.trees = trees;
        this.root = root;
        this.tree = tree;
        this.kind = kind;
        this.parent = parent;
        this.all = all;
        this.start = all.size();
    }

    /** Marks the nodes that were added since this one as those below it. */
    void close() {
        end = all.size();
    }

    Tree tree() {
        return tree;
    }

    Tree.Kind kind() {
        return kind;
    }

    Location locatedIn(Element owner) {
        return Location.of(owner, path());
    }

    private TreePath path() {
        return parent == null ? root : new TreePath(parent.path(), tree);
    }

    Node parent() {
        return Objects.requireNonNull(parent);
    }

    /** The node of a direct child. */
    Node child(Tree written) {
        Node child = all.get(start + 1);
        while (!child.is(written)) {
            child = all.get(child.end);
        }
        return child;
    }

    /** The nodes directly below this one, in the order of the source. */
    List<Node> children() {
        List<Node> children = new ArrayList<>();
        for (int i = start + 1; i < end; i = all.get(i).end) {
            children.add(all.get(i));
        }
        return children;
    }

    /** This node and those around it, up to the declaration of a method or the top-level class. */
    List<Node> upTo(Element method) {
        List<Node> path = new ArrayList<>();
        for (Node node = this;
                node != null && !(node.kind == Tree.Kind.METHOD && method.equals(node.element()));
                node = node.parent) {
            path.add(node);
        }
        return path;
    }

    /** The nearest statement or declaration around this expression. */
    Node statement() {
        return tree instanceof ExpressionTree ? parent().statement() : this;
    }

    /** Whether this node ends before the other begins. */
    boolean precedes(Node other) {
        return end <= other.start;
    }

    /** Whether both nodes have the same source, apart from layout. */
    boolean readsAs(Node other) {
        return tree.toString().equals(other.tree.toString());
    }

    /** Whether this node is the given child of its parent. */
    boolean is(@Nullable Tree child) {
        return tree.equals(child)
                || (child instanceof ParenthesizedTree
                        && is(((ParenthesizedTree) child).getExpression()));
    }

    /** The variable, method, constructor or class that the node declares, names or calls. */
    @Nullable Element element() {
        if (element == null) {
            // Javac reads only the leaf of the path to an attributed tree.
            element = trees.getElement(new TreePath(root, tree));
        }
        return element;
    }

    /** Whether the node is a simple or a qualified name. */
    boolean isName() {
        return kind == Tree.Kind.IDENTIFIER || kind == Tree.Kind.MEMBER_SELECT;
    }

    boolean refersTo(Element variable) {
        return isName() && variable.equals(element());
    }

    @Nullable TypeMirror type() {
        return trees.getTypeMirror(new TreePath(root, tree));
    }

    boolean isNull() {
        return kind == Tree.Kind.NULL_LITERAL;
    }

    boolean isThis() {
        String name = kind == Tree.Kind.IDENTIFIER ? Syntax.lastName(tree) : "";
        return name.equals("this") || name.equals("super");
    }

    /** The name of the method that the node calls, or "" if it is no call. */
    String callName() {
        if (callName == null) {
            callName =
                    kind == Tree.Kind.METHOD_INVOCATION
                            ? Syntax.lastName(((MethodInvocationTree) tree).getMethodSelect())
                            : "";
        }
        return callName;
    }

    /** The class that declares the method or constructor that the node calls, or "". */
    String calledClass() {
        Element callee = element();
        return callee instanceof ExecutableElement ? Mirrors.nameOf(Mirrors.ownerOf(callee)) : "";
    }

    /** What stands before the dot of a call or a selection, or null. */
    @Nullable Node receiver() {
        Node select =
                kind == Tree.Kind.METHOD_INVOCATION
                        ? child(((MethodInvocationTree) tree).getMethodSelect())
                        : this;
        return select.kind == Tree.Kind.MEMBER_SELECT
                ? select.child(((MemberSelectTree) select.tree()).getExpression())
                : null;
    }

    /** The call that is made on this node, or null. */
    @Nullable Node callOnIt() {
        Node select = parent();
        if (select.kind != Tree.Kind.MEMBER_SELECT) {
            return null;
        }
        Node call = select.parent();
        return call.kind == Tree.Kind.METHOD_INVOCATION
                        && select.is(((MethodInvocationTree) call.tree()).getMethodSelect())
                ? call
                : null;
    }

    /** The arguments of a call or of {@code new}. */
    List<Node> arguments() {
        List<Node> arguments = new ArrayList<>();
        for (Tree argument : writtenArguments()) {
            arguments.add(child(argument));
        }
        return arguments;
    }

    private List<? extends Tree> writtenArguments() {
        if (kind == Tree.Kind.METHOD_INVOCATION) {
            return ((MethodInvocationTree) tree).getArguments();
        }
        return kind == Tree.Kind.NEW_CLASS ? ((NewClassTree) tree).getArguments() : List.of();
    }

    /** The position of this node among the arguments of its parent, or -1. */
    int argumentPosition() {
        int position = 0;
        for (Tree argument : parent().writtenArguments()) {
            if (is(argument)) {
                return position;
            }
            position++;
        }
        return -1;
    }

    /** The value that is assigned to this node or that initializes it, or null. */
    @Nullable Node assignedValue() {
        if (kind == Tree.Kind.VARIABLE) {
            Tree initializer = ((VariableTree) tree).getInitializer();
            return initializer == null ? null : child(initializer);
        }
        Node parent = parent();
        return parent.kind == Tree.Kind.ASSIGNMENT
                        && is(((AssignmentTree) parent.tree()).getVariable())
                ? parent.child(((AssignmentTree) parent.tree()).getExpression())
                : null;
    }

    /** Whether this node is the target of {@code +=}, {@code ++} or the like. */
    boolean isUpdated() {
        Tree parent = parent().tree();
        return parent instanceof CompoundAssignmentTree
                ? is(((CompoundAssignmentTree) parent).getVariable())
                : parent instanceof UnaryTree && parent.getKind().name().endsWith("CREMENT");
    }

    /** The nearest method, lambda or class around this node. */
    Node scope() {
        Node outer = parent();
        return outer.kind == Tree.Kind.METHOD
                        || outer.kind == Tree.Kind.LAMBDA_EXPRESSION
                        || outer.tree instanceof ClassTree
                ? outer
                : outer.scope();
    }

    /** Whether the node runs only under an {@code if} that compares something with null. */
    boolean isUnderNullCheck() {
        Node outer = parent();
        if (outer.tree() instanceof IfTree
                && outer.child(((IfTree) outer.tree()).getCondition()).descendants().stream()
                        .anyMatch(Node::isNull)) {
            return true;
        }
        return !(outer.tree() instanceof ClassTree) && outer.isUnderNullCheck();
    }

    /** This node and all below it, parents first. */
    List<Node> descendants() {
        return new ArrayList<>(all.subList(start, end));
    }
}
