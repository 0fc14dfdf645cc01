package dev.udfkit.processor.internal.checks;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Sources;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Reads source by its syntax alone, which works before javac has attributed the bodies. */
public final class Syntax {
    private Syntax() {}

    /** The nodes of one class in a declaration; none where the compiler offers no trees. */
    static <T extends Tree> List<T> find(Sources sources, Element declaration, Class<T> nodeClass) {
        List<T> found = new ArrayList<>();
        Trees trees = sources.trees();
        if (trees != null) {
            new TreeScanner<@Nullable Void, @Nullable Void>() {
                @Override
                public @Nullable Void scan(Tree tree, @Nullable Void unused) {
                    if (nodeClass.isInstance(tree)) {
                        found.add(nodeClass.cast(tree));
                    }
                    return super.scan(tree, null);
                }
            }.scan(trees.getTree(declaration), null);
        }
        return found;
    }

    /**
     * The last identifier of {@code name}, {@code a.name}, {@code name<T>} or {@code new name()}.
     */
    public static String lastName(@Nullable Tree tree) {
        if (tree instanceof NewClassTree) {
            return lastName(((NewClassTree) tree).getIdentifier());
        } else if (tree instanceof ParameterizedTypeTree) {
            return lastName(((ParameterizedTypeTree) tree).getType());
        } else if (tree instanceof MemberSelectTree) {
            return ((MemberSelectTree) tree).getIdentifier().toString();
        }
        return tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName().toString() : "";
    }

    /** Whether the class of a method may call it, which makes it a helper. True without trees. */
    static boolean mayBeHelper(Sources sources, ExecutableElement method) {
        Element owner = Mirrors.ownerOf(method);
        String name = method.getSimpleName().toString();
        return sources.trees() == null
                || !sources.contains(owner)
                || find(sources, owner, MemberReferenceTree.class).stream()
                        .anyMatch(reference -> reference.getName().contentEquals(name))
                || find(sources, owner, MethodInvocationTree.class).stream()
                        .map(MethodInvocationTree::getMethodSelect)
                        .anyMatch(
                                callee ->
                                        callee.toString().equals(name)
                                                || callee.toString().equals("this." + name));
    }
}
