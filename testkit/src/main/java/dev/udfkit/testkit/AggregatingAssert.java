package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.junit.Asserts;
import java.nio.file.Path;
import java.util.function.Function;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * The settings and checks for functions with an accumulator.
 *
 * @param <SELF> the class of the assertion, so that calls chain
 */
@CheckReturnValue
public abstract class AggregatingAssert<SELF extends AggregatingAssert<SELF>>
        extends FunctionAssert<SELF> {
    AggregatingAssert(Definition definition) {
        super(definition);
    }

    /** Declares that the order of the rows counts. Laws and plans that reorder them are skipped. */
    public final SELF orderSensitive() {
        return set(Options.ORDER_SENSITIVE, true);
    }

    /**
     * Declares that where rows tie, any of them is right, as for a mode. Results are then compared
     * only where neither the order of the rows nor one more of them decides.
     */
    public final SELF allowingTies() {
        return set(Options.TIES, true);
    }

    /** Fails the check unless the function has a {@code retract} method that is supported. */
    public final SELF mustRetract() {
        return set(Options.MUST_RETRACT, true);
    }

    /** Fails the check unless the function has a {@code merge} method that Flink can use. */
    public final SELF mustMerge() {
        return set(Options.MUST_MERGE, true);
    }

    /**
     * Adds {@link Law#REFERENCE}, to examples too: the result must be what this function computes
     * from a group's rows. For a table aggregate it returns a collection of rows.
     */
    public final SELF withReference(Function<Rows, ? extends @Nullable Object> reference) {
        return set(Options.REFERENCE, rows -> reference.apply(new Rows(rows)));
    }

    /**
     * Checks that this version of the function can go on from a savepoint of the version that
     * recorded the file: that Flink would accept the accumulator, and that the results stay the
     * same.
     *
     * <p>A missing file fails the check, unless the system property {@code udfkit.record} is {@code
     * true}: then it is written, to be committed. An existing file is never changed.
     */
    public final void canRestore(Path stateFile) {
        Asserts.require(FunctionCheck.upgrade(definition, options, stateFile));
    }
}
