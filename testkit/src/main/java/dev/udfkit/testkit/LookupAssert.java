package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.Options;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.AbstractDataType;
import org.assertj.core.annotation.CheckReturnValue;

/**
 * Checks a lookup function, synchronous or not. Its types come from the table that a connector
 * serves with it, so the test names them:
 *
 * <pre>{@code
 * assertThatLookup(Squares.class)
 *     .withKeyTypes("INT")
 *     .withRowTypes("INT", "BIGINT")
 *     .given(3)
 *     .emits(row(3, 9));
 * }</pre>
 *
 * <p>The arguments are the fields of the key. Flink looks up no key with a NULL in it.
 */
@CheckReturnValue
public final class LookupAssert extends CallAssert<LookupAssert, ExpectedRows> {
    LookupAssert(Definition definition) {
        super(definition);
        options = options.with(Options.LOOKUP_ROW, List.of());
    }

    /** The types of the columns that the join compares. */
    public LookupAssert withKeyTypes(String... types) {
        return withArgumentTypes(types);
    }

    /** The types of the columns that the join compares. */
    public LookupAssert withKeyTypes(AbstractDataType<?>... types) {
        return withArgumentTypes(types);
    }

    /** The types of all the columns of a row that is found. */
    public LookupAssert withRowTypes(String... types) {
        return withRowTypes(
                Arrays.stream(types).map(DataTypes::of).toArray(AbstractDataType<?>[]::new));
    }

    /** The types of all the columns of a row that is found. */
    public LookupAssert withRowTypes(AbstractDataType<?>... types) {
        return set(Options.LOOKUP_ROW, List.of(types));
    }

    @Override
    ExpectedRows example(List<Change> call) {
        return new ExpectedRows(example -> check(call, example));
    }
}
