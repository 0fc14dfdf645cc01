package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.flink.FlinkVersions;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.function.SupplierWithException;
import org.jspecify.annotations.Nullable;

/** A function under test that Flink accepts, before one of its overloads is chosen. */
public abstract class Subject {
    private final Definition definition;
    private final Watchdog watchdog;
    private final Object prototype;
    private final FunctionCode code;

    Subject(Definition definition, Watchdog watchdog) {
        FlinkVersions.requireOneVersion();
        this.definition = definition;
        this.watchdog = watchdog;
        this.prototype = definition.make(watchdog);
        this.code = FunctionCode.of(functionClass());
        FunctionKind fitting = FunctionKind.of(functionClass());
        if (fitting != kind()) {
            throw new IllegalArgumentException(
                    kind().entry() + " cannot check " + name() + ". Use " + fitting.entry() + ".");
        }
    }

    /** Makes the function, and validates it with Flink. */
    public static Subject of(Definition definition, Options options, Watchdog watchdog) {
        switch (definition.kind()) {
            case STREAM_AGGREGATE:
                return new StreamSubject(definition, options, watchdog);
            case PROCESS_TABLE:
                return new ProcessSubject(definition, options, watchdog);
            default:
                return new SqlSubject(definition, options, watchdog);
        }
    }

    /**
     * The test's options, with what they say by name put at the positions that all checks go by.
     */
    public Options resolve(Options given) {
        if (!given.get(Options.NAMED_INPUTS).isEmpty()
                || !given.get(Options.NAMED_NEVER_NULL).isEmpty()
                || !given.get(Options.COLUMNS).isEmpty()
                || given.find(Options.KEY).isPresent()
                || !given.get(Options.TIME_COLUMNS).isEmpty()) {
            throw new IllegalArgumentException(
                    name()
                            + " is no process table function, and has no columns. Give its arguments by position, counted from 0.");
        }
        return given;
    }

    /** The overload for a call with these literals. */
    public abstract Target overloadFor(List<List<@Nullable Object>> rows);

    /** One target for each overload, and a few for each that leaves its types open. */
    public abstract List<Target> overloads();

    /**
     * Targets with arrays, rows and maps for open types, which the function may not mean to take.
     */
    public List<Target> furtherOverloads() {
        return List.of();
    }

    /** The target for the same call as one of a function whose classes this one's are copies of. */
    public final Target overloadLike(Target original) {
        return overload(original.signature().in(classLoader()), original.name());
    }

    abstract Target overload(Signature signature, String name);

    /** The same function, made of the classes of the same names in another loader. */
    public final Subject copyIn(ClassLoader loader) {
        return copyOf(kind(), serialize(prototype), loader, watchdog);
    }

    /** Throws {@link AssertionError} if the function does not work with those classes. */
    static Subject copyOf(
            FunctionKind kind, byte[] serialized, ClassLoader loader, Watchdog watchdog) {
        Supplier<Object> copies =
                () ->
                        watchdog.call(
                                "Java serialization",
                                null,
                                () -> InstantiationUtil.deserializeObject(serialized, loader));
        return of(Definition.of(kind, copies), Options.NONE.with(Options.IS_COPY, true), watchdog);
    }

    /** Whether it declares the names of its arguments, or optional ones. */
    public boolean invitesNamedArguments() {
        return false;
    }

    /** The names by which a query may give its arguments, if it declares them. */
    public List<String> argumentNames() {
        return List.of();
    }

    /** These argument types with those of the optional arguments after them, if it has any. */
    public Optional<List<DataType>> withOptionalArguments(List<DataType> given) {
        return Optional.empty();
    }

    /** The calls of a process table function, not yet planned. */
    public List<ProcessCall> calls() {
        return List.of();
    }

    /** Whether the function claims to give the same answer again. */
    public abstract boolean isDeterministic();

    public final String name() {
        return definition.name();
    }

    public final FunctionKind kind() {
        return definition.kind();
    }

    public final Class<?> functionClass() {
        return prototype.getClass();
    }

    public final ClassLoader classLoader() {
        return functionClass().getClassLoader();
    }

    public final FunctionCode code() {
        return code;
    }

    public final Watchdog watchdog() {
        return watchdog;
    }

    /** An instance as the test makes it. */
    public final Object original() {
        return definition.make(watchdog);
    }

    /** Whether the constructor without arguments makes what the test makes. */
    public final boolean isMadeByDefault() {
        try {
            return definition.isByClass()
                    || Arrays.equals(
                            serialize(original()),
                            serialize(Definition.of(kind(), functionClass()).make(watchdog)));
        } catch (AssertionError noSuchInstance) {
            return false;
        }
    }

    /** An instance that only answers questions about the function. It is never opened. */
    final Object prototype() {
        return prototype;
    }

    /** What the planner would send to the tasks of a query with this call. */
    byte[] serializeFor(Signature signature) {
        return serialize(prototype);
    }

    Object instance(Signature signature, byte[] serialized, Origin origin) {
        return origin == Origin.ORIGINAL
                ? original()
                : inSerialization(
                        () -> InstantiationUtil.deserializeObject(serialized, classLoader()));
    }

    final byte[] serialize(Object function) {
        return inSerialization(() -> InstantiationUtil.serializeObject(function));
    }

    private <T> T inSerialization(SupplierWithException<T, Throwable> work) {
        try {
            return watchdog.call("Java serialization", null, work);
        } catch (FunctionFailure failure) {
            throw Rejection.of(name(), "it cannot be serialized", failure.thrown());
        }
    }
}
