package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.checks.Syntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * The code of a top-level class that javac has just analysed. Checks read no other bodies: those of
 * other classes are either not attributed yet or already discarded, depending on the order of
 * files.
 */
public final class AnalysedClass {
    private final Trees trees;
    private final TreePath root;
    private final List<TypeElement> classes = new ArrayList<>();
    private boolean registersByClass;
    private @Nullable List<Node> nodes;
    private final Map<Element, List<Node>> bodies = new HashMap<>();
    private final Map<Element, List<Node>> mentions = new HashMap<>();

    /** Finds the classes and class literals, which is all that a class without functions needs. */
    public AnalysedClass(Trees trees, TreePath root) {
        this.trees = trees;
        this.root = root;
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
                Element declared = trees.getElement(new TreePath(root, tree));
                if (declared instanceof TypeElement) {
                    classes.add((TypeElement) declared);
                }
                return scan(tree.getMembers(), null);
            }

            @Override
            public @Nullable Void visitMethodInvocation(
                    MethodInvocationTree tree, @Nullable Void unused) {
                for (Tree argument : tree.getArguments()) {
                    registersByClass |=
                            isClassLiteral(argument)
                                    && Syntax.lastName(tree.getMethodSelect())
                                            .matches("call|create.*Function");
                }
                return super.visitMethodInvocation(tree, null);
            }
        }.scan(root.getLeaf(), null);
    }

    private static boolean isClassLiteral(Tree tree) {
        return tree instanceof MemberSelectTree && Syntax.lastName(tree).equals("class");
    }

    /** The class and all classes in it, local and anonymous ones too. */
    public List<TypeElement> classes() {
        return classes;
    }

    /** The class literals that are passed to methods, if any might register a function. */
    List<Node> classLiterals() {
        return registersByClass
                ? index().stream()
                        .filter(
                                node ->
                                        isClassLiteral(node.tree())
                                                && node.parent().tree()
                                                        instanceof MethodInvocationTree
                                                && node.argumentPosition() >= 0)
                        .collect(Collectors.toList())
                : List.of();
    }

    /** The nodes of a method or constructor; none if its body is not in this class. */
    List<Node> body(@Nullable Element method) {
        index();
        return bodies.getOrDefault(method, List.of());
    }

    /** Where a field, variable or method is declared and named, or a constructor is called. */
    List<Node> mentions(Element element) {
        index();
        return mentions.getOrDefault(element, List.of());
    }

    /** The methods with a body here that the given ones are, or call directly or indirectly. */
    Set<ExecutableElement> reachableFrom(Collection<ExecutableElement> entries) {
        Set<ExecutableElement> reached = new LinkedHashSet<>();
        Deque<Element> open = new ArrayDeque<>(entries);
        while (!open.isEmpty()) {
            Element method = open.remove();
            if (!body(method).isEmpty() && reached.add((ExecutableElement) method)) {
                for (Node node : body(method)) {
                    Element callee =
                            node.tree() instanceof MethodInvocationTree
                                            || node.tree() instanceof MemberReferenceTree
                                    ? node.element()
                                    : null;
                    if (callee != null) {
                        open.add(callee);
                    }
                }
            }
        }
        return reached;
    }

    private List<Node> index() {
        if (nodes != null) {
            return nodes;
        }
        nodes = Node.of(trees, root).descendants();
        for (Node node : nodes) {
            Tree tree = node.tree();
            boolean names =
                    tree instanceof IdentifierTree
                            || tree instanceof MemberSelectTree
                            || tree instanceof VariableTree
                            || tree instanceof NewClassTree
                            || tree instanceof MemberReferenceTree;
            Element element = names || tree instanceof MethodTree ? node.element() : null;
            if (names
                    && (element instanceof VariableElement
                            || element instanceof ExecutableElement)) {
                mentions.computeIfAbsent(element, key -> new ArrayList<>()).add(node);
            } else if (!names && element != null && ((MethodTree) tree).getBody() != null) {
                bodies.put(element, node.child(((MethodTree) tree).getBody()).descendants());
            }
        }
        return nodes;
    }
}
