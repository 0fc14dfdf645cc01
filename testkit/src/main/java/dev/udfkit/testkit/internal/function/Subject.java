package dev.udfkit.testkit.internal.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.FlinkVersions;
import dev.udfkit.testkit.internal.flink.Signature;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** A function under test, before one of its overloads is chosen. */
public abstract class Subject<F> {
    private final Supplier<? extends F> supplier;
    private final F prototype;
    private final Settings settings;
    private byte @Nullable [] serialized;

    Subject(Supplier<? extends F> supplier, Settings settings) {
        FlinkVersions.requireOneVersion();
        this.supplier = supplier;
        this.prototype = requireNonNull(supplier.get(), "The supplier gave null, not a function.");
        this.settings = settings;
    }

    /** The signature of a call with these literals. */
    public abstract Signature signatureFor(List<List<@Nullable Object>> rows);

    /** One signature for each overload, and a few for each that leaves its types open. */
    public abstract List<Signature> overloads();

    /** Whether Flink may pass NULL where the type allows it. */
    public abstract boolean takesNulls();

    public final String name() {
        String simpleName = functionClass().getSimpleName();
        return simpleName.isEmpty() ? functionClass().getName() : simpleName;
    }

    public final Class<?> functionClass() {
        return prototype.getClass();
    }

    public final ClassLoader classLoader() {
        return functionClass().getClassLoader();
    }

    public final Settings settings() {
        return settings;
    }

    /** An instance that only answers questions about the function. It is never opened. */
    public final F prototype() {
        return prototype;
    }

    /** An instance as the test makes it. */
    public final F original() {
        return supplier.get();
    }

    /** An instance as a task gets it: through Java serialization. */
    public final F copy() {
        try {
            if (serialized == null) {
                serialized = InstantiationUtil.serializeObject(prototype);
            }
            return InstantiationUtil.deserializeObject(serialized, classLoader());
        } catch (IOException | ClassNotFoundException e) {
            throw Rejection.of(name(), "it cannot be serialized", e);
        }
    }
}
