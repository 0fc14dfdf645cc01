package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the tree of an analysed class into nodes. */
final class NodeReader extends CodeScanner {
    private final Trees trees;
    private final TreePath root;
    private final List<Node> nodes = new ArrayList<>();
    private @Nullable Node parent;

    private NodeReader(Trees trees, TreePath root) {
        this.trees = trees;
        this.root = root;
    }

    /** All nodes of a top-level class, parents first. */
    static List<Node> read(Trees trees, TreePath root) {
        NodeReader reader = new NodeReader(trees, root);
        reader.scan(root.getLeaf(), null);
        return reader.nodes;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null) {
            return null;
        }
        Tree.Kind kind = tree.getKind();
        if (kind == Tree.Kind.PARENTHESIZED) {
            return tree.accept(this, null);
        }
        Node outer = parent;
        Node node = new Node(trees, root, tree, kind, outer, nodes);
        nodes.add(node);
        parent = node;
        tree.accept(this, null);
        parent = outer;
        node.close();
        return null;
    }
}
