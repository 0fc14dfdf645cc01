package dev.udfkit.sdk.tally;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.udfkit.sdk.internal.keys.KeyType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * Makes the tallies of one function. Call it where fields are initialized, or in a constructor.
 *
 * <p>A tally's name is stored with it, and finds it again after a restore. A class of values is one
 * of those in {@link dev.udfkit.sdk.ordered}, or a supertype such as {@code Number} or {@code
 * Object} if the query picks the type.
 */
public final class Declarations implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String function;
    private final List<Tally> tallies = new ArrayList<>();
    private transient @Nullable Layout layout;

    Declarations(Class<?> function) {
        this.function = function.getName();
    }

    /** Declares a number of rows. */
    public Count count(String name) {
        return add(new Count(this, entry(name, Kind.COUNT)));
    }

    /** Declares a sum of whole numbers. */
    public LongSum longSum(String name) {
        return add(new LongSum(this, entry(name, Kind.LONG_SUM)));
    }

    /** Declares a sum of decimals. */
    public DecimalSum decimalSum(String name) {
        return add(new DecimalSum(this, entry(name, Kind.DECIMAL_SUM)));
    }

    /** Declares an exact sum of doubles. */
    public DoubleSum doubleSum(String name) {
        return add(new DoubleSum(this, entry(name, Kind.DOUBLE_SUM)));
    }

    /** Declares what the mean and the variance of one column need. */
    public Moments moments(String name) {
        return add(new Moments(this, entry(name, Kind.MOMENTS)));
    }

    /** Declares what the covariance and the correlation of two columns need. */
    public Comoments comoments(String name) {
        return add(new Comoments(this, entry(name, Kind.COMOMENTS)));
    }

    /** Declares an argument that is the same in every row, such as a literal. */
    public <T> Constant<T> constant(String name, Class<T> type) {
        return add(new Constant<>(this, entry(name, Kind.CONSTANT, type)));
    }

    /** Declares values in order. */
    public <T> Ordered<T> ordered(String name, Class<T> type) {
        return add(new Ordered<>(this, entry(name, Kind.ORDERED, type)));
    }

    /** Declares keys in order, each of which carries a value. */
    public <K, V> OrderedPairs<K, V> orderedPairs(String name, Class<K> key, Class<V> carried) {
        return add(new OrderedPairs<>(this, entry(name, Kind.ORDERED_PAIRS, key, carried)));
    }

    /** Declares values with how often each occurs. */
    public <T> Frequencies<T> frequencies(String name, Class<T> type) {
        return add(new Frequencies<>(this, entry(name, Kind.FREQUENCIES, type)));
    }

    String function() {
        return function;
    }

    /** Ends the declarations. */
    Layout layout() {
        if (layout == null) {
            layout = new Layout(function, tallies);
        }
        return layout;
    }

    private <T extends Tally> T add(T tally) {
        tallies.add(tally);
        return tally;
    }

    private Directory.Entry entry(String name, Kind kind, Class<?>... types) {
        if (layout != null) {
            throw refusal(name, "The function is already in use. Declare the tally in a field.");
        }
        if (tallies.stream().anyMatch(tally -> tally.entry.name.equals(name))) {
            throw refusal(name, "Another tally has that name. Give each its own.");
        }
        if (name.getBytes(UTF_8).length > Directory.MAX_NAME_BYTES) {
            throw refusal(name, "Shorten the name to " + Directory.MAX_NAME_BYTES + " bytes.");
        }
        if (tallies.size() == Directory.MAX_TALLIES) {
            throw refusal(
                    name,
                    "A function can have "
                            + Directory.MAX_TALLIES
                            + " tallies. For many counts, use frequencies.");
        }
        int[] tags = new int[2];
        for (int i = 0; i < types.length; i++) {
            if (!KeyType.admits(types[i])) {
                throw refusal(name, KeyType.refusal(types[i]));
            }
            tags[i] = KeyType.tagOf(types[i]);
        }
        return new Directory.Entry(name, kind, tags[0], tags[1]);
    }

    private ValidationException refusal(String name, String reason) {
        return new ValidationException(
                String.format("%s cannot declare the tally '%s'. %s", function, name, reason));
    }
}
