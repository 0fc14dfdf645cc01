package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.keys.KeyType;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedAccumulator;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.apache.flink.table.api.dataview.MapView;
import org.jspecify.annotations.Nullable;

/**
 * The working copy of one accumulator. Changes save it; reads never do, though what they mend is
 * saved with the next change.
 *
 * <p>A retraction that finds no value becomes a debt, the negative count that cancels the value
 * when it comes. A group that has lived under a TTL takes no debts: there the value has most likely
 * expired, and the debt would cancel a new, equal one. For the same reason a partial accumulator
 * keeps a debt and a later value apart, so that merging can replay both.
 */
public final class Group {
    private final OrderedAccumulator accumulator;
    private final Summary summary;
    private final PageStore store;
    private final Tree values;

    /** Null until there is a debt. Every row makes a group, and few groups ever have debts. */
    private @Nullable Tree debts;

    /** Groups that share one view of pages must differ in their place. */
    public Group(OrderedAccumulator accumulator, Retention retention, int place) {
        this.accumulator = accumulator;
        this.summary = new Summary(accumulator.summary);
        this.store = new PageStore(accumulator, summary, retention, place);
        this.values = new Tree(store, root(accumulator.values));
        this.debts = accumulator.debts == null ? null : new Tree(store, root(accumulator.debts));
        if (!values.root().isBranch()) {
            summary.detach();
        }
    }

    private Page root(byte @Nullable [] stored) {
        if (stored == null) {
            return Page.EMPTY;
        }
        // An OVER that is not ordered by time goes back to earlier accumulators, which must not
        // have changed. It cannot run with a branch, whose pages it would clear.
        Page root = Page.read(stored);
        return store.isInState() && !root.isBranch() ? root.copy() : root;
    }

    public void add(byte[] key) {
        increase(key, 1);
        save();
    }

    public void remove(byte[] key) {
        decrease(key, 1);
        save();
    }

    public void merge(Group other) {
        if (other.debts != null) {
            forEach(other.debts, (key, occurrences) -> change(key, -occurrences));
        }
        if (hasDebts() || !values.adopt(other.values)) {
            forEach(other.values, this::change);
        }
        save();
    }

    /**
     * Computes a result from one consistent set of values. If a page turns out to have expired,
     * then what the computation had seen is out of date, and it starts over.
     *
     * @param function passed to the last two arguments, which would otherwise be made for every row
     */
    public <F, T, R> @Nullable R read(
            F function,
            Keys.Decoder<T> decoder,
            BiFunction<F, OrderedValues<T>, @Nullable R> computation,
            Function<F, @Nullable R> whenEmpty) {
        if (hasDebts() && !store.isInState()) {
            return settled().read(function, decoder, computation, whenEmpty);
        }
        while (!values.isEmpty()) {
            int expiries = store.expiries();
            try {
                R result = computation.apply(function, new TreeValues<>(values, summary, decoder));
                if (store.expiries() == expiries) {
                    return result;
                }
            } catch (RuntimeException e) {
                if (store.expiries() == expiries) {
                    throw e;
                }
            }
        }
        return whenEmpty.apply(function);
    }

    /** The values as they are. A reader must start over if {@link #expiries} grows meanwhile. */
    <T> TreeValues<T> view(Keys.Decoder<T> decoder) {
        return hasDebts() && !store.isInState()
                ? settled().view(decoder)
                : new TreeValues<>(values, summary, decoder);
    }

    int expiries() {
        return store.expiries();
    }

    boolean canExpire() {
        return store.canExpire();
    }

    /** How often a key occurs, less its debts. */
    long count(byte[] key) {
        return values.count(key) - (debts == null ? 0 : debts.count(key));
    }

    /** Adds or removes occurrences of a key, and leaves it to the caller to {@link #save}. */
    void change(byte[] key, long by) {
        if (by > 0) {
            increase(key, by);
        } else {
            decrease(key, -by);
        }
        saveIfFull();
    }

    /** Like {@link #change}, and returns the {@link #count} before it. That saves a search. */
    long countAndChange(byte[] key, long by) {
        if (debts != null) {
            long before = count(key);
            change(key, by);
            return before;
        }
        change(key, by);
        return values.countBeforeLastEdit();
    }

    /** Like {@link #change}, but removes only what is there, and never leaves a debt. */
    void discard(byte[] key, long occurrences) {
        take(key, occurrences);
        saveIfFull();
    }

    /** Passes on the changes that would repeat this group in another. */
    void forEachChange(ObjLongConsumer<byte[]> change) {
        if (debts != null) {
            forEach(debts, (key, occurrences) -> change.accept(key, -occurrences));
        }
        forEach(values, change);
    }

    /** Whether the group holds values of another type than a key's. */
    boolean holdsOtherTypeThan(byte[] key) {
        return !values.isEmpty() && heldTag() != key[0];
    }

    private boolean hasDebts() {
        return debts != null && !debts.isEmpty();
    }

    private void increase(byte[] key, long occurrences) {
        checkType(key);
        long owed = debts != null && store.isInState() ? debts.remove(key, occurrences, null) : 0;
        if (occurrences > owed) {
            End edge = summary.edgeOf(key);
            values.add(key, occurrences - owed, edge);
            if (edge != null) {
                summary.remember(edge, key, 0, Math.min(key.length, Tree.FIRST_PIECE_BYTES));
            }
        }
    }

    private void decrease(byte[] key, long occurrences) {
        checkType(key);
        long removed = take(key, occurrences);
        if (removed < occurrences && !store.canExpire()) {
            if (debts == null) {
                debts = new Tree(store, Page.EMPTY);
            }
            debts.add(key, occurrences - removed, null);
        }
    }

    private long take(byte[] key, long occurrences) {
        End edge = summary.edgeOf(key);
        long removed = values.remove(key, occurrences, edge);
        if (edge != null) {
            findExtreme(edge);
        }
        return removed;
    }

    private static void forEach(Tree source, ObjLongConsumer<byte[]> change) {
        for (Cursor cursor = new Cursor(source, End.SMALLEST); cursor.next(); ) {
            change.accept(cursor.key(), cursor.occurrences());
        }
    }

    /** Returns a copy in which the debts have cancelled what they can. */
    private Group settled() {
        Group copy =
                new Group(
                        new OrderedAccumulator(null, null, null, new MapView<>()),
                        new Retention(),
                        0);
        forEach(values, copy::change);
        forEach(Objects.requireNonNull(debts), copy::discard);
        return copy;
    }

    /** Flink would restore these bytes for any ordered function, so it cannot notice a new type. */
    private void checkType(byte[] key) {
        if (holdsOtherTypeThan(key)) {
            throw new IllegalStateException(
                    String.format(
                            "The state of this ordered aggregate holds %s values, but its argument is now a %s."
                                    + " Go back to the old type, or start without the savepoint."
                                    + " See docs/ordered-state.md#restoring in udfkit.",
                            KeyType.nameOf(heldTag()), KeyType.nameOf(key[0])));
        }
    }

    private byte heldTag() {
        Page root = values.root();
        return root.bytes()[root.keyAt(root.entryCount() - 1)];
    }

    /** Looking for one extreme can drop an expired page, and with it what is known of the other. */
    private void findExtremes() {
        while (values.root().isBranch()
                && !(summary.knows(End.SMALLEST) && summary.knows(End.LARGEST))) {
            findExtreme(summary.knows(End.SMALLEST) ? End.LARGEST : End.SMALLEST);
        }
    }

    /** Brings the summary up to date, unless the root is a leaf and shows its extremes itself. */
    private void findExtreme(End end) {
        Page leaf = values.root().isBranch() ? values.leafAt(end) : Page.EMPTY;
        if (leaf.isEmpty()) {
            summary.forgetExtremes();
        } else {
            int index = leaf.indexAt(end);
            summary.remember(
                    end,
                    leaf.bytes(),
                    leaf.keyAt(index),
                    leaf.keyAt(index + 1) - leaf.keyAt(index));
        }
    }

    private void saveIfFull() {
        if (store.isFull()) {
            save();
        }
    }

    void save() {
        findExtremes();
        if (store.canExpire()) {
            summary.mark(Summary.Lifetime.LIMITED);
        }
        accumulator.summary = summary.stored();
        accumulator.values = values.storedRoot();
        accumulator.debts = debts == null ? null : debts.storedRoot();
        store.save();
    }
}
