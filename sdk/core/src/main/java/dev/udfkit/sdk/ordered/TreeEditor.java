package dev.udfkit.sdk.ordered;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Edits a counted B+ tree. Each step takes a page and returns what replaces it, so a change
 * rewrites every page above it.
 *
 * <p>That makes state TTL safe. No page is older than one below it, so a page that has expired
 * stood for nothing but expired values, and the entry that points to it can simply go.
 *
 * <p>A key too long for a leaf leaves only its first piece there, pointing to a tree of the
 * remainders of all keys that start so. The nested trees take ever longer pieces, and a short key
 * never meets a long one.
 */
final class TreeEditor {
    static final int FIRST_PIECE_BYTES = 64;
    private static final int PIECE_GROWTH = 16;

    private static final int FULL_PAGE_BYTES = 2048;
    private static final int SPARSE_PAGE_BYTES = FULL_PAGE_BYTES / 4;

    /** Keeps a tree of long keys shallow. */
    private static final int FULL_PAGE_ENTRIES = 8;

    private static final byte[] NO_KEY = {};

    private final PageStore store;
    private long changed;

    TreeEditor(PageStore store) {
        this.store = store;
    }

    /** Changes how often a key occurs, but not below zero, and returns the new root. */
    Page change(Page root, byte[] key, long by) {
        return asRoot(change(root, key, 0, FIRST_PIECE_BYTES, by));
    }

    /** What the last {@link #change} came to. */
    long changed() {
        return changed;
    }

    /** Drops the expired page on the way to a rank, and returns the new root. */
    Page dropExpired(Page root, long rank) {
        return asRoot(dropBelow(root, rank));
    }

    /** Returns the page that an entry points to, or null if it has expired. */
    @Nullable Page child(Page page, int index) {
        return store.get(page.child(index));
    }

    /** Changes the key, from its byte {@code from} on, below a page that holds pieces of it. */
    private Page change(Page page, byte[] key, int from, long pieceBytes, long by) {
        int to = (int) Math.min(key.length, from + pieceBytes);
        byte[] piece = to - from == key.length ? key : Arrays.copyOfRange(key, from, to);
        while (true) {
            int found = page.search(piece);
            if (!page.isBranch() && piece.length < pieceBytes) {
                return changeValue(page, found, piece, by);
            }
            if (!page.isBranch() && found < 0) {
                Page nested = change(Page.EMPTY, key, to, pieceBytes * PIECE_GROWTH, by);
                return nested.isEmpty()
                        ? page
                        : page.insert(~found, Entry.pointer(piece, store.add(nested), nested));
            }
            int index = found >= 0 ? found : ~found - 1;
            Page child = child(page, index);
            if (child == null) {
                page = page.remove(index);
            } else if (page.isBranch()) {
                return replaceChild(page, index, change(child, key, from, pieceBytes, by));
            } else {
                return write(
                        page, index, asRoot(change(child, key, to, pieceBytes * PIECE_GROWTH, by)));
            }
        }
    }

    private Page changeValue(Page leaf, int index, byte[] piece, long by) {
        long before = index < 0 ? 0 : leaf.size(index);
        long after = Math.max(0, before + by);
        changed = after - before;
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
                : write(page, index, dropExpired(child, rank));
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
