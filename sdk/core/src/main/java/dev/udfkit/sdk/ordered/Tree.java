package dev.udfkit.sdk.ordered;

import org.jspecify.annotations.Nullable;

/**
 * A sorted multiset of keys. Reading it drops the expired pages that it meets, so it may shrink.
 */
final class Tree {
    private final TreeEditor editor;
    private Page root;

    Tree(TreeEditor editor, Page root) {
        this.editor = editor;
        this.root = root;
    }

    Page root() {
        return root;
    }

    byte @Nullable [] storedRoot() {
        return root.isEmpty() ? null : root.bytes();
    }

    boolean isEmpty() {
        return root.isEmpty();
    }

    long size() {
        return root.size();
    }

    void add(byte[] key, long occurrences) {
        root = editor.change(root, key, occurrences);
    }

    /** Returns how many of the occurrences were there to remove. */
    long remove(byte[] key, long occurrences) {
        if (root.isEmpty()) {
            return 0;
        }
        root = editor.change(root, key, -occurrences);
        return -editor.changed();
    }

    /** Takes over another tree's content in one step, if this one is empty and that one a page. */
    boolean adopt(Tree other) {
        if (!root.isEmpty() || other.root.hasChildren()) {
            return false;
        }
        root = other.root.copy();
        return true;
    }

    @Nullable Page child(Page page, int index) {
        return editor.child(page, index);
    }

    void dropExpired(long rank) {
        root = editor.dropExpired(root, rank);
    }
}
