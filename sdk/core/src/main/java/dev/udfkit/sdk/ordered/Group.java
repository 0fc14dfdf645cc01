package dev.udfkit.sdk.ordered;

import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The working copy of one accumulator. Changes save it; reads never do, though what they mend is
 * saved with the next change.
 *
 * <p>A retraction that finds no value becomes a debt, the negative count that cancels the value
 * when it comes. State with a TTL keeps no debts: there the value has most likely expired, and the
 * debt would cancel a new, equal one. For the same reason a partial accumulator keeps a debt and a
 * later value apart, so that merging can replay both.
 */
final class Group {
    private final OrderedAccumulator accumulator;
    private final Summary summary;
    private final PageStore store;
    private final Tree values;
    private final Tree debts;

    Group(OrderedAccumulator accumulator) {
        this.accumulator = accumulator;
        this.summary = new Summary(accumulator.summary);
        this.store = new PageStore(accumulator, summary);
        TreeEditor editor = new TreeEditor(store);
        this.values = new Tree(editor, root(accumulator.values, store));
        this.debts = new Tree(editor, root(accumulator.debts, store));
    }

    private static Page root(byte @Nullable [] stored, PageStore store) {
        if (stored == null) {
            return Page.EMPTY;
        }
        // An OVER that is not ordered by time goes back to earlier accumulators, which must not
        // have changed. It cannot run with a branch, whose pages it would clear.
        Page root = Page.read(stored);
        return store.isInState() && !root.isBranch() ? root.copy() : root;
    }

    void add(byte[] key) {
        increase(key, 1);
        save();
    }

    void remove(byte[] key) {
        decrease(key, 1);
        save();
    }

    void merge(Group other) {
        replay(other.debts, this::decrease);
        if (!debts.isEmpty() || !values.adopt(other.values)) {
            replay(other.values, this::increase);
        }
        save();
    }

    /**
     * Computes a result from one consistent set of values. If a page turns out to have expired,
     * then what the computation had seen is out of date, and it starts over.
     */
    <T, R> @Nullable R read(
            Keys.Decoder<T> decoder,
            Function<OrderedValues<T>, @Nullable R> computation,
            Supplier<@Nullable R> whenEmpty) {
        if (!debts.isEmpty() && !store.isInState()) {
            return settled().read(decoder, computation, whenEmpty);
        }
        while (!values.isEmpty()) {
            int expiries = store.expiries();
            try {
                R result = computation.apply(new TreeValues<>(values, summary, decoder));
                if (store.expiries() == expiries) {
                    return result;
                }
            } catch (RuntimeException e) {
                if (store.expiries() == expiries) {
                    throw e;
                }
            }
        }
        return whenEmpty.get();
    }

    private void increase(byte[] key, long occurrences) {
        checkType(key);
        long owed = store.isInState() ? debts.remove(key, occurrences) : 0;
        if (occurrences > owed) {
            values.add(key, occurrences - owed);
            summary.added(key);
        }
    }

    private void decrease(byte[] key, long occurrences) {
        checkType(key);
        long removed = take(key, occurrences);
        if (removed < occurrences && !store.canExpire()) {
            debts.add(key, occurrences - removed);
        }
    }

    private long take(byte[] key, long occurrences) {
        summary.removed(key);
        return values.remove(key, occurrences);
    }

    private void replay(Tree source, ObjLongConsumer<byte[]> change) {
        for (Cursor cursor = new Cursor(source, End.SMALLEST); cursor.next(); ) {
            change.accept(cursor.key(), cursor.occurrences());
            if (store.isFull()) {
                save();
            }
        }
    }

    /** Returns a copy in which the debts have cancelled what they can. */
    private Group settled() {
        Group copy = OrderedAccumulator.empty().group();
        copy.replay(values, copy::increase);
        copy.replay(debts, copy::take);
        return copy;
    }

    /** Flink would restore these bytes for any ordered function, so it cannot notice a new type. */
    private void checkType(byte[] key) {
        Page root = values.root();
        if (!root.isEmpty()) {
            byte held = root.bytes()[root.keyAt(root.entryCount() - 1)];
            if (held != key[0]) {
                throw new IllegalStateException(
                        String.format(
                                "The state of this ordered aggregate holds %s values, but its argument is now a %s."
                                        + " Go back to the old type, or start without the savepoint.",
                                KeyType.nameOf(held), KeyType.nameOf(key[0])));
            }
        }
    }

    /** Looking for one extreme can drop an expired page, and with it what is known of the other. */
    private void findExtremes() {
        while (values.root().isBranch()
                && !(summary.knows(End.SMALLEST) && summary.knows(End.LARGEST))) {
            End end = summary.knows(End.SMALLEST) ? End.LARGEST : End.SMALLEST;
            Cursor cursor = new Cursor(values, end);
            if (cursor.next()) {
                summary.remember(end, cursor.key());
            }
        }
    }

    private void save() {
        findExtremes();
        accumulator.summary = summary.stored();
        accumulator.values = values.storedRoot();
        accumulator.debts = debts.storedRoot();
        store.save();
    }
}
