package dev.udfkit.sdk.internal.tree;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sorted multiset of keys, as a counted B+ tree. Each step of an edit takes a page and returns
 * what replaces it, so a change rewrites every page above it.
 *
 * <p>That makes state TTL safe. No page is older than one below it, so a page that has expired
 * stood for nothing but expired values, and the entry that points to it can simply go. Reading does
 * that too, so it may shrink the tree.
 *
 * <p>A key too long for a leaf leaves only its first piece there, pointing to a tree of the
 * remainders of all keys that start so. The nested trees take ever longer pieces, and a short key
 * never meets a long one.
 */
final class Tree {
    static final int FIRST_PIECE_BYTES = 64;
    private static final int PIECE_GROWTH = 16;

    private static final int FULL_PAGE_BYTES = 2048;
    private static final int SPARSE_PAGE_BYTES = FULL_PAGE_BYTES / 4;

    /** Keeps a tree of long keys shallow. */
    private static final int FULL_PAGE_ENTRIES = 8;

    private static final byte[] NO_KEY = {};

    private final PageStore store;
    private Page root;

    /** How often the key of the last edit occurred before it. */
    private long before;

    Tree(PageStore store, Page root) {
        this.store = store;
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

    /**
     * Adds occurrences of a key.
     *
     * @param edge the end that the key is at or beyond, if that is known. It saves the search for
     *     keys that come or go in order, as times do.
     */
    void add(byte[] key, long occurrences, @Nullable End edge) {
        root = change(root, key, FIRST_PIECE_BYTES, occurrences, edge);
    }

    /** Returns how many of the occurrences were there to remove. */
    long remove(byte[] key, long occurrences, @Nullable End edge) {
        root = change(root, key, FIRST_PIECE_BYTES, -occurrences, edge);
        return Math.min(before, occurrences);
    }

    long countBeforeLastEdit() {
        return before;
    }

    /** How often a key occurs. */
    long count(byte[] key) {
        long count = count(root, key, FIRST_PIECE_BYTES);
        while (count < 0) {
            dropExpired(~count);
            count = count(root, key, FIRST_PIECE_BYTES);
        }
        return count;
    }

    /** Takes over another tree's content in one step, if this one is empty and that one a page. */
    boolean adopt(Tree other) {
        if (!root.isEmpty() || other.root.hasChildren()) {
            return false;
        }
        root = other.root.copy();
        return true;
    }

    /** The leaf with the first piece of the smallest or the largest key. */
    Page leafAt(End end) {
        Page page = root;
        while (page.isBranch()) {
            page = child(page, page.indexAt(end));
            if (page == null) {
                dropExpired(end == End.SMALLEST ? 0 : size() - 1);
                page = root;
            }
        }
        return page;
    }

    /** Drops the expired page on the way to a rank. */
    void dropExpired(long rank) {
        root = asRoot(dropBelow(root, rank));
    }

    /** Returns the page that an entry points to, or null if it has expired. */
    @Nullable Page child(Page page, int index) {
        return store.get(page.child(index));
    }

    /** If a page on the way has expired, returns the complement of that page's first rank. */
    private long count(Page page, byte[] key, long pieceBytes) {
        byte[] piece = firstPiece(key, pieceBytes);
        int found = page.search(piece, null);
        if (!page.isBranch() && (found < 0 || page.child(found) == 0)) {
            return found < 0 ? 0 : page.size(found);
        }
        int index = found >= 0 ? found : ~found - 1;
        Page child = child(page, index);
        long count;
        if (child == null) {
            count = ~0;
        } else if (page.isBranch()) {
            count = count(child, key, pieceBytes);
        } else {
            byte[] remainder = Arrays.copyOfRange(key, piece.length, key.length);
            count = count(child, remainder, pieceBytes * PIECE_GROWTH);
        }
        for (int i = 0; count < 0 && i < index; i++) {
            count -= page.size(i);
        }
        return count;
    }

    private static byte[] firstPiece(byte[] key, long pieceBytes) {
        return key.length <= pieceBytes ? key : Arrays.copyOf(key, (int) pieceBytes);
    }

    /** Changes how often a key occurs in the tree with that root, and returns the new root. */
    private Page change(Page top, byte[] key, long pieceBytes, long by, @Nullable End edge) {
        byte[] piece = firstPiece(key, pieceBytes);
        return asRoot(
                top.isBranch()
                        ? changeInBranch(top, key, piece, pieceBytes, by, edge)
                        : changeInLeaf(top, key, piece, pieceBytes, by, edge));
    }

    private Page changeInBranch(
            Page branch, byte[] key, byte[] piece, long pieceBytes, long by, @Nullable End edge) {
        while (branch.isBranch()) {
            int found = branch.search(piece, edge);
            int index = found >= 0 ? found : ~found - 1;
            Page child = child(branch, index);
            if (child != null) {
                return replaceChild(
                        branch,
                        index,
                        child.isBranch()
                                ? changeInBranch(child, key, piece, pieceBytes, by, edge)
                                : changeInLeaf(child, key, piece, pieceBytes, by, edge));
            }
            branch = branch.remove(index);
        }
        return changeInLeaf(branch, key, piece, pieceBytes, by, edge);
    }

    private Page changeInLeaf(
            Page leaf, byte[] key, byte[] piece, long pieceBytes, long by, @Nullable End edge) {
        int found = leaf.search(piece, edge);
        return piece.length < pieceBytes
                ? changeValue(leaf, found, piece, by)
                : changeRemainder(leaf, found, key, piece, by);
    }

    /** Changes the rest of a long key, in the tree that its piece points to. */
    private Page changeRemainder(Page leaf, int found, byte[] key, byte[] piece, long by) {
        Page nested = found < 0 ? Page.EMPTY : child(leaf, found);
        if (nested == null) {
            return changeRemainder(leaf.remove(found), ~found, key, piece, by);
        }
        byte[] remainder = Arrays.copyOfRange(key, piece.length, key.length);
        nested = change(nested, remainder, (long) piece.length * PIECE_GROWTH, by, null);
        if (found >= 0) {
            return write(leaf, found, nested);
        }
        return nested.isEmpty()
                ? leaf
                : leaf.insert(~found, Entry.pointer(piece, store.add(nested), nested));
    }

    private Page changeValue(Page leaf, int index, byte[] piece, long by) {
        before = index < 0 ? 0 : leaf.size(index);
        long after = Math.max(0, before + by);
        if (index < 0) {
            return after == 0 ? leaf : leaf.insert(~index, Entry.value(piece, after));
        }
        return after == 0 ? leaf.remove(index) : leaf.recount(index, after, 1);
    }

    /**
     * Edits copies: a read must leave the state as it was, and the heap backend shares its pages.
     */
    private Page dropBelow(Page original, long rank) {
        Page page = original.copy();
        int index = 0;
        while (rank >= page.size(index)) {
            rank -= page.size(index++);
        }
        Page child = child(page, index);
        if (child == null) {
            return page.remove(index);
        }
        return page.isBranch()
                ? replaceChild(page, index, dropBelow(child, rank))
                : write(page, index, asRoot(dropBelow(child, rank)));
    }

    /** Writes a branch's child, split if it is full or joined to a neighbour if it is sparse. */
    private Page replaceChild(Page branch, int index, Page child) {
        if (isFull(child)) {
            return split(branch, index, child);
        }
        if (child.usedBytes() >= SPARSE_PAGE_BYTES
                || child.isEmpty()
                || isLeftToDrain(branch, index)) {
            return write(branch, index, child);
        }
        int beside = index == 0 ? 1 : index - 1;
        Page neighbour = child(branch, beside);
        if (neighbour == null) {
            return write(branch, index, child).remove(beside);
        }
        // Expiry can leave a leaf among branches.
        if (neighbour.isBranch() != child.isBranch()) {
            return write(branch, index, child);
        }
        return beside < index
                ? join(branch, beside, neighbour, child)
                : join(branch, index, child, neighbour);
    }

    private Page split(Page branch, int index, Page child) {
        int middle = child.entryCount() / 2;
        Page left = child.slice(0, middle);
        Page right = child.slice(middle, child.entryCount());
        byte[] separator = right.key(0);
        if (!child.isBranch()) {
            separator =
                    Arrays.copyOf(separator, Arrays.mismatch(left.key(middle - 1), separator) + 1);
        }
        return write(branch, index, left)
                .insert(index + 1, Entry.pointer(separator, store.add(right), right));
    }

    private Page join(Page branch, int index, Page left, Page right) {
        List<Entry> entries = left.entries();
        entries.addAll(right.entries());
        if (right.isBranch()) {
            entries.set(
                    left.entryCount(),
                    entries.get(left.entryCount()).withKey(branch.key(index + 1)));
        }
        Page joined = Page.of(left.isBranch(), entries);
        Page rest = write(branch, index + 1, Page.EMPTY);
        return isFull(joined) ? split(rest, index, joined) : write(rest, index, joined);
    }

    /** Stores the page that an entry points to, and brings the entry up to date. */
    private Page write(Page parent, int index, Page child) {
        store.put(parent.child(index), child);
        return child.isEmpty()
                ? parent.remove(index)
                : parent.recount(index, child.size(), child.distinct());
    }

    /** Gives a full root a level above it, and takes away levels that no longer branch. */
    private Page asRoot(Page page) {
        while (page.isBranch() && page.entryCount() == 1) {
            Page only = child(page, 0);
            store.put(page.child(0), Page.EMPTY);
            page = only == null ? Page.EMPTY : only;
        }
        if (isFull(page)) {
            return split(
                    Page.of(true, List.of(Entry.pointer(NO_KEY, store.add(page), page))), 0, page);
        }
        return page;
    }

    /**
     * A sliding window empties the pages at an edge anyway. Only the last two have to be joined.
     */
    private static boolean isLeftToDrain(Page branch, int index) {
        return (index == 0 || index == branch.entryCount() - 1) && branch.entryCount() != 2;
    }

    private static boolean isFull(Page page) {
        return page.usedBytes() > FULL_PAGE_BYTES && page.entryCount() >= FULL_PAGE_ENTRIES;
    }
}
