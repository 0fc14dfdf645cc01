package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Calls the overload that Java would choose for the given classes, as Flink's generated code does.
 */
final class Invoker {
    private final Method method;
    private final Class<?>[] parameters;
    private final boolean packsVarargs;

    private Invoker(Method method, boolean packsVarargs) {
        this.method = method;
        this.parameters = method.getParameterTypes();
        this.packsVarargs = packsVarargs;
        method.setAccessible(true);
    }

    static boolean exists(Class<?> functionClass, String name) {
        return Arrays.stream(functionClass.getMethods())
                .anyMatch(method -> method.getName().equals(name));
    }

    static Invoker find(Class<?> functionClass, String name, List<Class<?>> arguments) {
        return mostSpecific(functionClass, name, arguments, false, false)
                .or(() -> mostSpecific(functionClass, name, arguments, true, false))
                .or(() -> mostSpecific(functionClass, name, arguments, true, true))
                .orElseThrow(
                        () ->
                                new AssertionError(
                                        functionClass.getSimpleName()
                                                + " has no "
                                                + name
                                                + " method that Flink's generated code can call with "
                                                + arguments
                                                + "."));
    }

    /** Puts the accumulator or the future before the other arguments. */
    @CanIgnoreReturnValue
    @Nullable Object invokeAfter(
            Object first, Object function, @Nullable Struct row, @Nullable Object[] rest)
            throws Throwable {
        @Nullable Object[] arguments = new Object[rest.length + 1];
        arguments[0] = first;
        System.arraycopy(rest, 0, arguments, 1, rest.length);
        return invoke(function, row, arguments);
    }

    /** Throws the function's own exception. */
    @Nullable Object invoke(Object function, @Nullable Struct row, @Nullable Object[] arguments)
            throws Throwable {
        for (int i = 0; i < arguments.length; i++) {
            Class<?> parameter =
                    packsVarargs && i >= parameters.length - 1
                            ? parameters[parameters.length - 1].getComponentType()
                            : parameters[i];
            if (arguments[i] == null && parameter.isPrimitive()) {
                throw new FunctionFailure(
                        FunctionFailure.Problem.UNCONVERTED,
                        method.getName(),
                        row,
                        new Misfit(
                                "a NULL cannot reach a parameter of type "
                                        + parameter
                                        + ", and Flink passes a made-up value in its place. Box the parameter, or declare it NOT NULL."));
            }
        }
        try {
            return method.invoke(function, packsVarargs ? pack(arguments) : arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private @Nullable Object[] pack(@Nullable Object[] arguments) {
        int last = parameters.length - 1;
        Class<?> component = parameters[last].getComponentType();
        Object varargs = Array.newInstance(component, arguments.length - last);
        for (int i = last; i < arguments.length; i++) {

            Array.set(varargs, i - last, arguments[i]);
        }
        @Nullable Object[] packed = Arrays.copyOf(arguments, parameters.length);
        packed[last] = varargs;
        return packed;
    }

    private static Optional<Invoker> mostSpecific(
            Class<?> functionClass,
            String name,
            List<Class<?>> arguments,
            boolean boxing,
            boolean varargs) {
        Class<?>[] given = arguments.toArray(new Class<?>[0]);
        Method best = null;
        Class<?>[] bestParameters = null;
        for (Method method : functionClass.getMethods()) {
            if (!method.getName().equals(name) || (varargs && !method.isVarArgs())) {
                continue;
            }
            Class<?>[] parameters =
                    varargs
                            ? spread(method.getParameterTypes(), given.length)
                            : method.getParameterTypes();
            if (ClassUtils.isAssignable(given, parameters, boxing)
                    && (best == null
                            || ClassUtils.isAssignable(parameters, bestParameters, false))) {
                best = method;
                bestParameters = parameters;
            }
        }
        return Optional.ofNullable(best).map(method -> new Invoker(method, varargs));
    }

    private static Class<?>[] spread(Class<?>[] parameters, int count) {
        int last = parameters.length - 1;
        Class<?>[] spread = Arrays.copyOf(parameters, Math.max(last, count));
        Arrays.fill(spread, last, spread.length, parameters[last].getComponentType());
        return spread;
    }
}
