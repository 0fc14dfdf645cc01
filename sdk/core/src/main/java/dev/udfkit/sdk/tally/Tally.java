package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.tree.Forest;
import java.io.Serializable;

/**
 * A container that every group has one of, and that can subtract and merge. The object holds no
 * data: it names a part of the {@link Tallies} that it is given.
 *
 * <p>Its methods that return nothing add, and are for {@code accumulate}. Those that return
 * something read, and are for {@code getValue}.
 */
public abstract class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    final Directory.Entry entry;
    private final Declarations owner;

    // The first of its cells and of its trees, which the layout hands out.
    transient int cell;
    transient int tree;

    Tally(Declarations owner, Directory.Entry entry) {
        this.owner = owner;
        this.entry = entry;
    }

    /** Adds what this tally holds in {@code other}, and leaves that as it is. */
    abstract void merge(TallyAccumulator accumulator, TallyAccumulator other);

    /** Names the tally and its function. */
    @Override
    public final String toString() {
        return "the tally '" + entry.name + "' of " + owner.function();
    }

    final Layout layout() {
        return owner.layout();
    }

    /** Another function's tally names a place in other cells, and would read these as its own. */
    final void checkSibling(Tally other) {
        if (other.owner != owner) {
            throw new IllegalArgumentException(
                    "Cannot combine "
                            + this
                            + " with "
                            + other
                            + ", which another function or instance has declared."
                            + " Declare both in this function."
                            + " See docs/tallies.md#rules in udfkit.");
        }
    }

    /** 1 for a row that comes, and -1 for one that goes. */
    static int sign(Tallies group) {
        return group.accumulator().retracting ? -1 : 1;
    }

    /** The cells, to be changed in place. */
    final byte[] write(Tallies group) {
        return adding(group).ownCells(layout());
    }

    final byte[] read(Tallies group) {
        return reading(group).cells(layout());
    }

    final Forest readForest(Tallies group) {
        return reading(group).forest(layout());
    }

    /** The trees, for a change of the key. */
    final Forest writeForest(Tallies group, byte[] key) {
        Forest forest = adding(group).forest(layout());
        if (forest.holdsOtherTypeThan(tree, key)) {
            throw new IllegalStateException(
                    "Cannot add to "
                            + this
                            + ", which holds values of another type. Add values of one type."
                            + " After a restore, go back to the old type, or start without the savepoint."
                            + " See docs/tallies.md#restoring in udfkit.");
        }
        return forest;
    }

    private TallyAccumulator adding(Tallies group) {
        TallyAccumulator accumulator = group.accumulator();
        if (accumulator.reading) {
            throw new IllegalStateException(
                    "Cannot add to "
                            + this
                            + " while computing the result, which Flink asks for any number of times."
                            + " Add in accumulate."
                            + " See docs/tallies.md#rules in udfkit.");
        }
        return accumulator;
    }

    private TallyAccumulator reading(Tallies group) {
        TallyAccumulator accumulator = group.accumulator();
        if (!accumulator.reading) {
            throw new IllegalStateException(
                    "Cannot read "
                            + this
                            + " unless Flink asks for the result. A row is retracted by running accumulate"
                            + " again, so what that adds must depend on its arguments alone."
                            + " Move the read to getValue. A test that calls getValue itself must"
                            + " pass a variable of type TallyAccumulator."
                            + " See docs/tallies.md#rules in udfkit.");
        }
        return accumulator;
    }
}
