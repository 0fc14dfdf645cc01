package dev.udfkit.sdk.tally;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One {@code accumulate} method, to be called with arguments whose static types are unknown. */
final class Overload {
    private static final MethodType SPREADING =
            MethodType.methodType(void.class, TallyAccumulator.class, Object[].class);

    private final Method method;

    /** Without the accumulator's. */
    private final Class<?>[] parameters;

    /** The same, with wrappers for primitives. */
    private final Class<?>[] boxed;

    private final MethodHandle handle;

    Overload(Object function, Method method) throws IllegalAccessException {
        this.method = method;
        this.parameters =
                Arrays.copyOfRange(method.getParameterTypes(), 1, method.getParameterCount());
        this.boxed = Arrays.stream(parameters).map(Overload::box).toArray(Class<?>[]::new);
        method.setAccessible(true);
        this.handle =
                MethodHandles.lookup()
                        .unreflect(method)
                        .asFixedArity()
                        .bindTo(function)
                        .asSpreader(Object[].class, parameters.length)
                        .asType(SPREADING);
    }

    boolean isVarArgs() {
        return method.isVarArgs();
    }

    boolean takes(int arguments) {
        return isVarArgs() ? arguments >= parameters.length - 1 : arguments == parameters.length;
    }

    /** Whether the arguments fit without widening a number. */
    boolean fits(@Nullable Object[] arguments) {
        if (!takes(arguments.length)) {
            return false;
        }
        boolean packs = packs(arguments);
        for (int i = 0; i < arguments.length; i++) {
            boolean element = packs && i >= parameters.length - 1;
            Class<?> declared = element ? elementType() : parameters[i];
            if (arguments[i] == null
                    ? declared.isPrimitive()
                    : !(element ? box(declared) : boxed[i]).isInstance(arguments[i])) {
                return false;
            }
        }
        return true;
    }

    /** Whether Java prefers this one for arguments that fit both, and of which none is null. */
    boolean beats(Overload other) {
        if (isVarArgs() || other.isVarArgs()) {
            return !isVarArgs();
        }
        for (int i = 0; i < boxed.length; i++) {
            if (!other.boxed[i].isAssignableFrom(boxed[i])) {
                return false;
            }
        }
        return !Arrays.equals(boxed, other.boxed);
    }

    void call(TallyAccumulator accumulator, @Nullable Object[] arguments) throws Throwable {
        @Nullable Object[] passed = packs(arguments) ? packed(arguments) : arguments;
        handle.invokeExact(accumulator, passed);
    }

    @Override
    public String toString() {
        return Arrays.stream(parameters)
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", "accumulate(Tallies, ", ")"));
    }

    /** Java passes an array in the place of varargs as it is. */
    private boolean packs(@Nullable Object[] arguments) {
        int last = parameters.length - 1;
        return isVarArgs()
                && !(arguments.length == parameters.length
                        && parameters[last].isInstance(arguments[last]));
    }

    private @Nullable Object[] packed(@Nullable Object[] arguments) {
        int last = parameters.length - 1;
        Object rest = Array.newInstance(elementType(), arguments.length - last);
        for (int i = last; i < arguments.length; i++) {
            Array.set(rest, i - last, arguments[i]);
        }
        @Nullable Object[] packed = Arrays.copyOf(arguments, parameters.length);
        packed[last] = rest;
        return packed;
    }

    private Class<?> elementType() {
        return parameters[parameters.length - 1].getComponentType();
    }

    private static Class<?> box(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }
}
