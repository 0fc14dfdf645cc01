package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.Options;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Checks a function that is called once for each row.
 *
 * @param <SELF> the class of the assertion, so that calls chain
 * @param <E> the class of its examples
 */
@CheckReturnValue
public abstract class CallAssert<SELF extends CallAssert<SELF, E>, E> extends FunctionAssert<SELF> {
    CallAssert(Definition definition) {
        super(definition);
    }

    abstract E example(List<Change> call);

    /**
     * Adds {@link Law#REFERENCE}, to examples too: the result must be what this function computes
     * from the arguments of one call. For a table function it returns a list of rows.
     */
    public final SELF withReference(Function<Row, ? extends @Nullable Object> reference) {
        return set(Options.REFERENCE, rows -> reference.apply(Row.of(rows.get(0))));
    }

    /** Starts an example without arguments. */
    public final E given() {
        return call(List.of());
    }

    /** Starts an example with one argument, which may be null or an array. */
    public final E given(@Nullable Object argument) {
        return call(Values.of(argument));
    }

    /** Starts an example with several arguments. */
    public final E given(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable ... more) {
        return call(Values.of(first, second, more));
    }

    private E call(List<@Nullable Object> arguments) {
        return example(List.of(Change.of(RowKind.INSERT, arguments)));
    }
}
