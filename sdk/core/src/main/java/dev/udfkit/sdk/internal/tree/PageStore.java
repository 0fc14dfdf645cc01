package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.ordered.OrderedAccumulator;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** An accumulator's pages, behind a write-back cache. */
final class PageStore {
    private static final int CACHED_PAGES = 16;

    /** In a view that several groups share, the bits of a key above these tell whose it is. */
    private static final int ID_BITS = 48;

    /** A cached page. A row touches two or three, and a list of those is cheaper than a map. */
    private static final class Slot {
        final long id;

        // Boxed once, for both the read and the write of the view.
        final Long key;
        Page page;
        boolean unsaved;
        @Nullable Slot older;

        Slot(long id, Long key, Page page, @Nullable Slot older) {
            this.id = id;
            this.key = key;
            this.page = page;
            this.older = older;
        }
    }

    private final OrderedAccumulator accumulator;
    private final Summary summary;
    private final Retention retention;
    private final long place;
    private @Nullable Slot newest;
    private int cached;
    private int unsaved;
    private int expiries;

    PageStore(OrderedAccumulator accumulator, Summary summary, Retention retention, int place) {
        this.accumulator = accumulator;
        this.summary = summary;
        this.retention = retention;
        this.place = place;
    }

    /** Returns null if the page has expired. */
    @Nullable Page get(long id) {
        Slot slot = find(id);
        return slot != null ? slot.page : load(id);
    }

    long add(Page page) {
        long id = summary.nextPageId();
        if (id == 1 && isInState() && !canExpire()) {
            summary.mark(Summary.Lifetime.UNLIMITED);
        }
        put(id, page);
        return id;
    }

    /** An empty page deletes the one with its id. */
    void put(long id, Page page) {
        Slot slot = find(id);
        if (slot == null) {
            slot = cache(id, keyOf(id), page);
        }
        slot.page = page;
        unsaved += slot.unsaved ? 0 : 1;
        slot.unsaved = true;
    }

    /** How often this store has found a page expired. */
    int expiries() {
        return expiries;
    }

    boolean isFull() {
        return unsaved >= CACHED_PAGES;
    }

    /**
     * False where Flink keeps the pages inside the accumulator: local phases, batch, HOP results.
     */
    boolean isInState() {
        return accumulator.pages.getClass() != MapView.class;
    }

    /** Whether values can expire now, or could before a restore. */
    boolean canExpire() {
        return summary.is(Summary.Lifetime.LIMITED)
                || (isInState() && retention.canExpire(accumulator.pages));
    }

    void save() {
        for (Slot slot = newest; slot != null; slot = slot.older) {
            if (slot.unsaved) {
                write(slot.key, slot.page);
                slot.unsaved = false;
            }
        }
        unsaved = 0;
    }

    private @Nullable Slot find(long id) {
        Slot slot = newest;
        while (slot != null && slot.id != id) {
            slot = slot.older;
        }
        return slot;
    }

    private long keyOf(long id) {
        return place << ID_BITS | id;
    }

    private Slot cache(long id, Long key, Page page) {
        if (cached - unsaved >= CACHED_PAGES) {
            evictSaved();
        }
        cached++;
        newest = new Slot(id, key, page, newest);
        return newest;
    }

    private void evictSaved() {
        Slot kept = null;
        for (Slot slot = newest; slot != null; slot = slot.older) {
            if (slot.unsaved) {
                kept = new Slot(slot.id, slot.key, slot.page, kept);
                kept.unsaved = true;
            }
        }
        newest = kept;
        cached = unsaved;
    }

    private @Nullable Page load(long id) {
        Long key = keyOf(id);
        byte[] bytes;
        boolean cleared;
        try {
            bytes = accumulator.pages.get(key);
            cleared = bytes == null && wereCleared();
        } catch (Exception e) {
            throw new FlinkRuntimeException("Cannot read ordered state.", e);
        }
        if (cleared) {
            throw new IllegalStateException(
                    "The pages of ordered state are gone, though they had no TTL. A streaming OVER"
                            + " that is not ordered by time clears data views after every row."
                            + " Order it by a time attribute, or run it in batch."
                            + " See docs/ordered-state.md#retractions-and-plans in udfkit.");
        } else if (bytes == null) {
            expiries++;
            summary.expired();
            return null;
        }
        return cache(id, key, Page.read(bytes)).page;
    }

    /** Whether all pages have gone, and no TTL can have taken them. */
    private boolean wereCleared() throws Exception {
        if (!summary.is(Summary.Lifetime.UNLIMITED) || canExpire()) {
            return false;
        }
        for (long key : accumulator.pages.keys()) {
            if (key >>> ID_BITS == place) {
                return false;
            }
        }
        return true;
    }

    private void write(Long key, Page page) {
        try {
            if (page.isEmpty()) {
                accumulator.pages.remove(key);
            } else {
                accumulator.pages.put(key, page.bytes());
            }
        } catch (Exception e) {
            throw new FlinkRuntimeException("Cannot write ordered state.", e);
        }
    }
}
