package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.keys.Keys;
import java.util.Arrays;

/** Walks the distinct keys of a {@link Tree} from one end, reading only the pages it comes to. */
final class Cursor {
    private static final byte[] NO_PREFIX = {};

    private final Tree tree;
    private final boolean descending;
    private byte[] prefix = NO_PREFIX;
    private Page page = Page.EMPTY;
    private int index;
    private long firstRankOfPage;
    private long passed;

    Cursor(Tree tree, End start) {
        this.tree = tree;
        this.descending = start == End.LARGEST;
    }

    /** Moves to the next key, at first to the one at the cursor's end. False if there is none. */
    boolean next() {
        passed += page.isEmpty() ? 0 : occurrences();
        int following = descending ? index - 1 : index + 1;
        if (following >= 0 && following < page.entryCount() && page.child(following) == 0) {
            index = following;
            return true;
        }
        return seek(passed);
    }

    /** Moves to the value that has {@code distance} others before it. False if there is none. */
    boolean seek(long distance) {
        while (distance < tree.size()) {
            long rank = descending ? tree.size() - 1 - distance : distance;
            if (descend(rank)) {
                return true;
            }
            tree.dropExpired(rank);
        }
        page = Page.EMPTY;
        return false;
    }

    /** Moves as {@link #seek} does, and returns the value. */
    <T> T valueAt(long distance, Keys.Decoder<T> decoder) {
        if (distance < 0 || !seek(distance)) {
            throw new IndexOutOfBoundsException(
                    String.format(
                            "There is no rank %d among %d values. Ranks start at 0.",
                            distance, tree.size()));
        }
        return decode(decoder);
    }

    byte[] key() {
        return withPrefix(page.key(index));
    }

    <T> T decode(Keys.Decoder<T> decoder) {
        return prefix.length == 0
                ? decoder.decode(page.bytes(), page.keyAt(index))
                : decoder.decode(key(), 0);
    }

    long occurrences() {
        return page.size(index);
    }

    /** False if the way to the rank leads to an expired page. */
    private boolean descend(long rank) {
        if (page.hasChildren() || rank < firstRankOfPage || rank >= firstRankOfPage + page.size()) {
            prefix = NO_PREFIX;
            page = tree.root();
            firstRankOfPage = 0;
        }
        for (long within = select(rank - firstRankOfPage);
                page.child(index) != 0;
                within = select(within)) {
            Page child = tree.child(page, index);
            if (child == null) {
                return false;
            }
            if (!page.isBranch()) {
                prefix = key();
            }
            page = child;
            firstRankOfPage = rank - within;
        }
        return true;
    }

    /** Moves to the entry of this page that covers the rank, and returns the rank within it. */
    private long select(long rank) {
        if (page.size() == page.entryCount()) {
            index = (int) rank;
            return 0;
        }
        int at;
        long before;
        if (rank < page.size() / 2) {
            for (at = 0, before = 0; before + page.size(at) <= rank; at++) {
                before += page.size(at);
            }
        } else {
            for (at = page.entryCount(), before = page.size(); before > rank; ) {
                before -= page.size(--at);
            }
        }
        index = at;
        return rank - before;
    }

    private byte[] withPrefix(byte[] piece) {
        if (prefix.length == 0) {
            return piece;
        }
        byte[] key = Arrays.copyOf(prefix, prefix.length + piece.length);
        System.arraycopy(piece, 0, key, prefix.length, piece.length);
        return key;
    }
}
