package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Shows a tree's keys as values. */
final class TreeValues<T> implements OrderedValues<T> {
    private final Tree tree;
    private final Summary summary;
    private final Keys.Decoder<T> decoder;

    // Kept, because the next rank asked for is often on the same page.
    private @Nullable Cursor ranks;

    TreeValues(Tree tree, Summary summary, Keys.Decoder<T> decoder) {
        this.tree = tree;
        this.summary = summary;
        this.decoder = decoder;
    }

    @Override
    public long size() {
        return tree.size();
    }

    @Override
    public long distinctCount() {
        return tree.root().distinct();
    }

    @Override
    public T smallest() {
        return extreme(End.SMALLEST);
    }

    @Override
    public T largest() {
        return extreme(End.LARGEST);
    }

    @Override
    public T get(long rank) {
        if (ranks == null) {
            ranks = new Cursor(tree, End.SMALLEST);
        }
        return ranks.valueAt(rank, decoder);
    }

    @Override
    public Stream<T> ascending() {
        return StreamSupport.stream(new Walk(End.SMALLEST, Long.MAX_VALUE), false);
    }

    @Override
    public Stream<T> descending() {
        return StreamSupport.stream(new Walk(End.LARGEST, Long.MAX_VALUE), false);
    }

    /** The values that occur once, from the smallest up. */
    Stream<T> singles() {
        return StreamSupport.stream(new Walk(End.SMALLEST, 1), false);
    }

    /** Hands this view to no other method, so that the JIT need not allocate it for a row. */
    private T extreme(End end) {
        T known = summary.decode(end, decoder);
        return known != null ? known : new Cursor(tree, end).valueAt(0, decoder);
    }

    private final class Walk implements Spliterator<T> {
        private final Cursor cursor;
        private final long mostRepeats;
        private long repeats;

        /** Skips the values that occur more often than {@code mostRepeats}. */
        Walk(End start, long mostRepeats) {
            this.cursor = new Cursor(tree, start);
            this.mostRepeats = mostRepeats;
        }

        @Override
        public boolean tryAdvance(Consumer<? super T> action) {
            while (repeats == 0) {
                if (!cursor.next()) {
                    return false;
                }
                repeats = cursor.occurrences() > mostRepeats ? 0 : cursor.occurrences();
            }
            repeats--;
            action.accept(cursor.decode(decoder));
            return true;
        }

        @Override
        public @Nullable Spliterator<T> trySplit() {
            return null;
        }

        @Override
        public long estimateSize() {
            return tree.size();
        }

        @Override
        public int characteristics() {
            return ORDERED | NONNULL;
        }
    }
}
