package dev.udfkit.processor.internal;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.bodies.CodeScanner;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Picks out the classes that a check might apply to, by simple names alone. All other code costs
 * one quick scan, and a compilation without such a class loads no check.
 */
final class Triage extends CodeScanner {
    private final Trees trees;
    private final Name functionBase;
    private final Name namesake;
    private final Name annotation;
    private final Name generated;
    private final Name classLiteral;

    private @Nullable TreePath scanned;
    private boolean suspicious;

    Triage(Trees trees, Elements elements) {
        this.trees = trees;
        this.functionBase = elements.getName("UserDefinedFunction");
        this.namesake = elements.getName("AggregateFunction");
        this.annotation = elements.getName("SqlFunction");
        this.generated = elements.getName("GeneratedFrom");
        this.classLiteral = elements.getName("class");
    }

    /** Adds the candidates among a class and its member classes. Returns whether there were any. */
    boolean addCandidates(TreePath declaration, List<TypeElement> candidates) {
        Element type = trees.getElement(declaration);
        ClassTree tree = (ClassTree) declaration.getLeaf();
        boolean found = isCandidate(type, tree) && candidates.add((TypeElement) type);
        for (Tree member : tree.getMembers()) {
            if (member instanceof ClassTree) {
                found |= addCandidates(new TreePath(declaration, member), candidates);
            }
        }
        return found;
    }

    /** Whether an analysed class might hold a local function, or register one by its class. */
    boolean hasSuspiciousCode(TreePath topLevelClass) {
        if (isGenerated((ClassTree) topLevelClass.getLeaf())) {
            return false;
        }
        scanned = topLevelClass;
        suspicious = false;
        try {
            super.visitClass((ClassTree) topLevelClass.getLeaf(), null);
            return suspicious;
        } catch (RuntimeException | AssertionError | StackOverflowError checkerWillNoteIt) {
            return true;
        }
    }

    @Override
    public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
        suspicious |= isCandidate(trees.getElement(new TreePath(scanned, tree)), tree);
        return super.visitClass(tree, null);
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        if (classLiteral.equals(tree.getIdentifier())) {
            Element named = trees.getElement(new TreePath(scanned, tree.getExpression()));
            suspicious |= named instanceof TypeElement && isFunction((TypeElement) named);
        }
        return scan(tree.getExpression(), null);
    }

    private boolean isCandidate(@Nullable Element element, ClassTree tree) {
        if (!(element instanceof TypeElement) || isGenerated(tree)) {
            return false;
        }
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree
                    && isAnnotated(((MethodTree) member).getModifiers(), annotation)) {
                return true;
            }
        }
        TypeElement type = (TypeElement) element;
        try {
            for (TypeMirror implemented : type.getInterfaces()) {
                if (isNamed(implemented, namesake)) {
                    return true;
                }
            }
            for (AnnotationMirror mirror : type.getAnnotationMirrors()) {
                if (isNamed(mirror.getAnnotationType(), annotation)) {
                    return true;
                }
            }
            return isFunction(type);
        } catch (RuntimeException | AssertionError checkerWillNoteIt) {
            return true;
        }
    }

    /** The methods that such a class comes from have been checked in its place. */
    private boolean isGenerated(ClassTree tree) {
        return isAnnotated(tree.getModifiers(), generated);
    }

    private static boolean isAnnotated(ModifiersTree modifiers, Name simpleName) {
        for (AnnotationTree written : modifiers.getAnnotations()) {
            Tree type = written.getAnnotationType();
            if (type instanceof IdentifierTree
                    ? simpleName.equals(((IdentifierTree) type).getName())
                    : type instanceof MemberSelectTree
                            && simpleName.equals(((MemberSelectTree) type).getIdentifier())) {
                return true;
            }
        }
        return false;
    }

    /** Javac cuts a cycle of superclasses with an error type, which ends the walk. */
    private boolean isFunction(TypeElement type) {
        for (TypeMirror above = type.asType();
                above.getKind() == TypeKind.DECLARED;
                above = ((TypeElement) ((DeclaredType) above).asElement()).getSuperclass()) {
            if (isNamed(above, functionBase)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNamed(TypeMirror type, Name simpleName) {
        return type.getKind() == TypeKind.DECLARED
                && simpleName.equals(((DeclaredType) type).asElement().getSimpleName());
    }
}
