package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import org.jspecify.annotations.Nullable;

/** One overload of a function: a {@link Callee} or an {@link Aggregate}. */
public abstract class Target {
    private final Subject subject;
    private final Signature signature;
    private final String name;
    private final byte[] serialized;

    Target(Subject subject, Signature signature, String name) {
        this.subject = subject;
        this.signature = signature;
        this.name = name;
        this.serialized = subject.serializeFor(signature);
    }

    public final Subject subject() {
        return subject;
    }

    public final Signature signature() {
        return signature;
    }

    public final FunctionKind kind() {
        return subject.kind();
    }

    /** The function's name, with the argument types if it has several signatures. */
    public final String name() {
        return name;
    }

    /** New Java objects for one call, as Flink's converters make them. */
    public final @Nullable Object[] arguments(String method, Struct row) {
        try {
            return signature.toJava(row);
        } catch (RuntimeException e) {
            throw new FunctionFailure(
                    FunctionFailure.Problem.UNCONVERTED,
                    method,
                    row,
                    new Misfit(
                            "Flink's conversion of the arguments throws "
                                    + e
                                    + ". A field of a primitive type must be declared NOT NULL.",
                            e));
        }
    }

    final byte[] serialized() {
        return serialized;
    }

    /** The object that a task would run for this overload, not yet opened. */
    final Object instance(Origin origin) {
        return subject.instance(signature, serialized, origin);
    }
}
