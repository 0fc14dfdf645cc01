package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** How a test makes its function, and which kind it takes it for. Nothing has run yet. */
public final class Definition {
    private final FunctionKind kind;
    private final Supplier<?> supplier;
    private final boolean byClass;
    private volatile @Nullable Class<?> functionClass;

    private Definition(FunctionKind kind, Supplier<?> supplier, @Nullable Class<?> functionClass) {
        this.kind = kind;
        this.supplier = supplier;
        this.byClass = functionClass != null;
        this.functionClass = functionClass;
    }

    public static Definition of(FunctionKind kind, Supplier<?> supplier) {
        return new Definition(kind, supplier, null);
    }

    /** Creates instances as {@code CREATE FUNCTION} does. */
    public static Definition of(FunctionKind kind, Class<?> function) {
        Supplier<?> instances =
                kind == FunctionKind.STREAM_AGGREGATE
                        ? () -> InstantiationUtil.instantiate(function)
                        : SqlSubject.byClass(function);
        return new Definition(kind, instances, function);
    }

    public FunctionKind kind() {
        return kind;
    }

    /** Unknown until a supplier has given its first instance. */
    public Optional<Class<?>> functionClass() {
        return Optional.ofNullable(functionClass);
    }

    public String name() {
        return functionClass()
                .map(type -> type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName())
                .orElse("The function");
    }

    /** Whether the test lacks the arguments that the class needs to be made. */
    public static boolean needsArguments(Class<?> function) {
        return Modifier.isPublic(function.getModifiers())
                && !Modifier.isAbstract(function.getModifiers())
                && (function.getEnclosingClass() == null
                        || Modifier.isStatic(function.getModifiers()))
                && !InstantiationUtil.hasPublicNullaryConstructor(function);
    }

    boolean isByClass() {
        return byClass;
    }

    Object make(Watchdog watchdog) {
        Object function;
        try {
            function = watchdog.call("its constructor", null, supplier::get);
        } catch (FunctionFailure failure) {
            throw explain(failure);
        }
        functionClass =
                requireNonNull(function, "The supplier gave null, not a function.").getClass();
        return function;
    }

    private AssertionError explain(FunctionFailure failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure.thrown())) {
            if (Arrays.stream(cause.getStackTrace()).anyMatch(this::isConstructor)) {
                return new AssertionError(name() + " throws in its constructor: " + cause, cause);
            }
        }
        if (functionClass().filter(Definition::needsArguments).isPresent()) {
            return new AssertionError(
                    String.format(
                            "%1$s has no public constructor without arguments, which CREATE FUNCTION needs.\nIf it is registered as an instance, say how to make it:\n\n  %2$s(() -> new %1$s(...))",
                            name(), kind.entry()));
        }
        return failure.thrown() instanceof AssertionError
                ? (AssertionError) failure.thrown()
                : new AssertionError(name() + " " + failure.describe(), failure.thrown());
    }

    private boolean isConstructor(StackTraceElement frame) {
        return frame.getMethodName().endsWith("init>")
                && functionClass()
                        .filter(type -> type.getName().equals(frame.getClassName()))
                        .isPresent();
    }
}
