package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.example.CallExample;
import dev.udfkit.testkit.internal.function.SqlSubject;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.functions.UserDefinedFunction;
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
    private final Supplier<? extends UserDefinedFunction> function;
    private final String entry;

    CallAssert(Supplier<? extends UserDefinedFunction> function, String entry) {
        this.function = function;
        this.entry = entry;
    }

    abstract E example(Supplier<CallExample> call);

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

    @Override
    final SqlSubject subject() {
        SqlSubject subject = new SqlSubject(function, settings);
        String fitting = FunctionKind.of(subject.functionClass()).entry();
        if (!fitting.equals(entry)) {
            throw new IllegalArgumentException(
                    entry + " cannot check " + subject.name() + ". Use " + fitting + ".");
        }
        return subject;
    }

    private E call(List<@Nullable Object> arguments) {
        return example(() -> new CallExample(subject(), arguments));
    }
}
