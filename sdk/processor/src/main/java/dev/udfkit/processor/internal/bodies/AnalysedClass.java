package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * The code of a top-level class that javac has just analysed. Checks read no other bodies: those of
 * other classes are either not attributed yet or already discarded, depending on the order of
 * files.
 */
public final class AnalysedClass {
    private final List<TypeElement> classes = new ArrayList<>();
    private final List<Node> classLiterals = new ArrayList<>();
    private final List<Element> staticObjects = new ArrayList<>();
    private final Map<Element, List<Node>> bodies = new HashMap<>();
    private final Map<Element, List<Node>> mentions = new HashMap<>();

    /** Reads the class at that path. */
    public AnalysedClass(Trees trees, TreePath root) {
        for (Node node : NodeReader.read(trees, root)) {
            index(node);
        }
    }

    private void index(Node node) {
        Tree.Kind kind = node.kind();
        if (node.isName()
                || kind == Tree.Kind.VARIABLE
                || kind == Tree.Kind.NEW_CLASS
                || kind == Tree.Kind.MEMBER_REFERENCE) {
            addMention(node);
        } else if (kind == Tree.Kind.METHOD) {
            Tree body = ((MethodTree) node.tree()).getBody();
            if (body != null && node.element() != null) {
                bodies.put(node.element(), node.child(body).descendants());
            }
        } else if (kind.asInterface() == ClassTree.class && node.element() instanceof TypeElement) {
            classes.add((TypeElement) node.element());
        }
    }

    private void addMention(Node node) {
        Element element = node.element();
        if (element instanceof VariableElement || element instanceof ExecutableElement) {
            List<Node> known = mentions.get(element);
            if (known == null) {
                known = new ArrayList<>();
                mentions.put(element, known);
                if (element.getKind() == ElementKind.FIELD
                        && element.getModifiers().contains(Modifier.STATIC)
                        && element.asType().getKind() == TypeKind.DECLARED
                        && ((VariableElement) element).getConstantValue() == null) {
                    staticObjects.add(element);
                }
            }
            known.add(node);
            if (node.kind() == Tree.Kind.MEMBER_SELECT
                    && element instanceof VariableElement
                    && node.argumentPosition() >= 0
                    && element.getSimpleName().contentEquals("class")) {
                classLiterals.add(node);
            }
        }
    }

    /** The class and all classes in it, local and anonymous ones too. */
    public List<TypeElement> classes() {
        return classes;
    }

    /** The arguments of the form {@code X.class}. */
    List<Node> classLiterals() {
        return classLiterals;
    }

    /** The static fields that the code declares or names, if they hold objects. */
    List<Element> staticObjects() {
        return staticObjects;
    }

    /** The nodes of a method or constructor; none if its body is not in this class. */
    List<Node> body(@Nullable Element method) {
        return bodies.getOrDefault(method, List.of());
    }

    /** The nodes of one kind in a method or constructor. */
    List<Node> body(Element method, Tree.Kind kind) {
        List<Node> found = new ArrayList<>();
        for (Node node : body(method)) {
            if (node.kind() == kind) {
                found.add(node);
            }
        }
        return found;
    }

    /** Where a field, variable or method is declared and named, or a constructor is called. */
    List<Node> mentions(Element element) {
        return mentions.getOrDefault(element, List.of());
    }

    /** The methods with a body here that the given ones are, or call directly or indirectly. */
    Set<ExecutableElement> reachableFrom(List<ExecutableElement> entries) {
        Set<ExecutableElement> reached = new LinkedHashSet<>();
        List<@Nullable Element> open = new ArrayList<>(entries);
        for (int i = 0; i < open.size(); i++) {
            Element method = open.get(i);
            if (bodies.containsKey(method) && reached.add((ExecutableElement) method)) {
                for (Node node : body(method)) {
                    if (node.kind() == Tree.Kind.METHOD_INVOCATION
                            || node.kind() == Tree.Kind.MEMBER_REFERENCE) {
                        open.add(node.element());
                    }
                }
            }
        }
        return reached;
    }
}
