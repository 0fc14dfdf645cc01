package dev.udfkit.processor.internal;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ErroneousTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The sources of a compilation under javac. */
final class JavacSources implements Sources {
    private final Trees trees;

    JavacSources(Trees trees) {
        this.trees = trees;
    }

    @Override
    public Trees trees() {
        return trees;
    }

    @Override
    public boolean contains(Element element) {
        return trees.getTree(element) != null;
    }

    @Override
    public boolean hasErrors(Element element) {
        TreePath path = trees.getPath(element);
        if (path == null) {
            return false;
        }
        while (!(path.getParentPath().getLeaf() instanceof CompilationUnitTree)) {
            path = path.getParentPath();
        }
        return Boolean.TRUE.equals(new ErrorFinder().scan(path, null));
    }

    @Override
    public List<Element> declarationsAround(Location location) {
        TreePath path = pathTo(location);
        if (path == null) {
            return Sources.super.declarationsAround(location);
        }
        List<Element> declarations = new ArrayList<>();
        for (; path != null; path = path.getParentPath()) {
            Tree tree = path.getLeaf();
            if (tree instanceof ClassTree
                    || tree instanceof MethodTree
                    || tree instanceof VariableTree) {
                Element declared = trees.getElement(path);
                if (declared != null) {
                    declarations.add(declared);
                }
            }
        }
        return declarations;
    }

    @Override
    public void print(Diagnostic.Kind kind, String message, Location location) {
        TreePath path = Objects.requireNonNull(pathTo(location));
        trees.printMessage(kind, message, path.getLeaf(), path.getCompilationUnit());
    }

    private @Nullable TreePath pathTo(Location location) {
        return location.path() != null
                ? location.path()
                : trees.getPath(location.element(), location.annotation());
    }

    /** Finds what javac could not parse or resolve, in the parts that it has attributed so far. */
    private final class ErrorFinder extends TreePathScanner<Boolean, Void> {
        @Override
        public Boolean reduce(Boolean first, Boolean second) {
            return Boolean.TRUE.equals(first) || Boolean.TRUE.equals(second);
        }

        @Override
        public Boolean visitErroneous(ErroneousTree tree, Void unused) {
            return true;
        }

        @Override
        public Boolean visitIdentifier(IdentifierTree tree, Void unused) {
            return isErroneous();
        }

        @Override
        public Boolean visitMemberSelect(MemberSelectTree tree, Void unused) {
            return reduce(isErroneous(), super.visitMemberSelect(tree, null));
        }

        private boolean isErroneous() {
            TypeMirror type = trees.getTypeMirror(getCurrentPath());
            return type != null && type.getKind() == TypeKind.ERROR;
        }
    }
}
