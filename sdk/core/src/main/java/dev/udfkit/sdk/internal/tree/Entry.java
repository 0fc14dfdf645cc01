package dev.udfkit.sdk.internal.tree;

/** In a {@link Page}: a value and how often it occurs, or a pointer and the totals below it. */
final class Entry {
    final byte[] key;
    final long size;
    final long distinct;

    /** The id of the page pointed to, or 0 for a value. */
    final long child;

    Entry(byte[] key, long size, long distinct, long child) {
        this.key = key;
        this.size = size;
        this.distinct = distinct;
        this.child = child;
    }

    static Entry value(byte[] key, long occurrences) {
        return new Entry(key, occurrences, 1, 0);
    }

    static Entry pointer(byte[] key, long id, Page child) {
        return new Entry(key, child.size(), child.distinct(), id);
    }

    Entry withKey(byte[] newKey) {
        return new Entry(newKey, size, distinct, child);
    }
}
