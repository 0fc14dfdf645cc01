package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.checks.Syntax;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.Location;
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
    private final TreePath path;
    private final @Nullable Node parent;

    /** All nodes of the tree, parents first. This one and those below it are a range of them. */
    private final List<Node> all;

    private final int start;
    private int end;
    private @Nullable String callName;

    private Node(Trees trees, TreePath path, @Nullable Node parent, List<Node> all) {
        this.trees = trees;
        this.path = path;
        this.parent = parent;
        this.all = all;
        this.start = all.size();
    }

    /** Reads a whole tree, without its modifiers and annotations. */
    static Node of(Trees trees, TreePath path) {
        List<Node> all = new ArrayList<>();
        Node root = new Node(trees, path, null, all);
        all.add(root);
        path.getLeaf()
                .accept(
                        new TreeScanner<@Nullable Void, Node>() {
                            @Override
                            public @Nullable Void scan(Tree tree, Node parent) {
                                if (tree == null || tree instanceof ModifiersTree) {
                                    return null;
                                }
                                if (tree instanceof ParenthesizedTree) {
                                    return tree.accept(this, parent);
                                }
                                Node node =
                                        new Node(
                                                trees,
                                                new TreePath(parent.path, tree),
                                                parent,
                                                all);
                                all.add(node);
                                tree.accept(this, node);
                                node.end = all.size();
                                return null;
                            }
                        },
                        root);
        root.end = all.size();
        return root;
    }

    Tree tree() {
        return path.getLeaf();
    }

    Location locatedIn(Element owner) {
        return Location.of(owner, path);
    }

    Node parent() {
        return Objects.requireNonNull(parent);
    }

    /** The node of a direct child. */
    Node child(Tree tree) {
        Node child = all.get(start + 1);
        while (!child.is(tree)) {
            child = all.get(child.end);
        }
        return child;
    }

    /** Whether this node is the given child of its parent. */
    boolean is(@Nullable Tree tree) {
        return tree instanceof ParenthesizedTree
                ? is(((ParenthesizedTree) tree).getExpression())
                : tree().equals(tree);
    }

    /** The variable, method, constructor or class that the node declares, names or calls. */
    @Nullable Element element() {
        return trees.getElement(path);
    }

    boolean refersTo(Element variable) {
        return (tree() instanceof IdentifierTree || tree() instanceof MemberSelectTree)
                && variable.equals(element());
    }

    @Nullable TypeMirror type() {
        return trees.getTypeMirror(path);
    }

    boolean isNull() {
        return tree().getKind() == Tree.Kind.NULL_LITERAL;
    }

    boolean isThis() {
        return tree() instanceof IdentifierTree
                && (Syntax.lastName(tree()).equals("this")
                        || Syntax.lastName(tree()).equals("super"));
    }

    /** The name of the method that the node calls, or "" if it is no call. */
    String callName() {
        if (callName == null) {
            callName =
                    tree() instanceof MethodInvocationTree
                            ? Syntax.lastName(((MethodInvocationTree) tree()).getMethodSelect())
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
                tree() instanceof MethodInvocationTree
                        ? child(((MethodInvocationTree) tree()).getMethodSelect())
                        : this;
        return select.tree() instanceof MemberSelectTree
                ? select.child(((MemberSelectTree) select.tree()).getExpression())
                : null;
    }

    /** The call that is made on this node, or null. */
    @Nullable Node callOnIt() {
        Node select = parent();
        if (!(select.tree() instanceof MemberSelectTree)) {
            return null;
        }
        Node call = select.parent();
        return call.tree() instanceof MethodInvocationTree
                        && select.is(((MethodInvocationTree) call.tree()).getMethodSelect())
                ? call
                : null;
    }

    /** The arguments of a call or of {@code new}. */
    List<Node> arguments() {
        List<? extends Tree> written = List.of();
        if (tree() instanceof MethodInvocationTree) {
            written = ((MethodInvocationTree) tree()).getArguments();
        } else if (tree() instanceof NewClassTree) {
            written = ((NewClassTree) tree()).getArguments();
        }
        List<Node> arguments = new ArrayList<>();
        for (Tree argument : written) {
            arguments.add(child(argument));
        }
        return arguments;
    }

    /** The position of this node among the arguments of its parent, or -1. */
    int argumentPosition() {
        List<Node> arguments = parent().arguments();
        int position = arguments.size() - 1;
        while (position >= 0 && !is(arguments.get(position).tree())) {
            position--;
        }
        return position;
    }

    /** The value that is assigned to this node or that initializes it, or null. */
    @Nullable Node assignedValue() {
        if (tree() instanceof VariableTree) {
            Tree initializer = ((VariableTree) tree()).getInitializer();
            return initializer == null ? null : child(initializer);
        }
        Node parent = parent();
        return parent.tree() instanceof AssignmentTree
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
        Tree tree = outer.tree();
        return tree instanceof MethodTree
                        || tree instanceof LambdaExpressionTree
                        || tree instanceof ClassTree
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
        return List.copyOf(all.subList(start, end));
    }
}
