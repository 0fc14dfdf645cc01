package dev.udfkit.sdk.tally;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parameters of one {@code accumulate} method. */
final class Overload {
    final Method method;

    /** Those between the accumulator and the varargs. */
    private final Class<?>[] fixed;

    /** The array of varargs, if there is one. */
    private final @Nullable Class<?> varArgs;

    Overload(Method method) {
        Class<?>[] all = method.getParameterTypes();
        this.method = method;
        this.varArgs = method.isVarArgs() ? all[all.length - 1] : null;
        this.fixed = Arrays.copyOfRange(all, 1, all.length - (varArgs == null ? 0 : 1));
    }

    boolean takes(int arguments) {
        return varArgs == null ? arguments == fixed.length : arguments >= fixed.length;
    }

    /** Whether there can be a row whose values do not show which of the two Flink has called. */
    boolean canBeTakenFor(Overload other) {
        if (!takes(other.fixed.length) && !other.takes(fixed.length)) {
            return false;
        }
        return fixed.length != other.fixed.length
                || (varArgs != null && other.varArgs != null)
                || method.getParameterTypes()[0] != other.method.getParameterTypes()[0]
                || IntStream.range(0, fixed.length)
                        .anyMatch(i -> canBeTakenFor(fixed[i], other.fixed[i]));
    }

    /** Whether an array of any type, after other arguments, can stand for the varargs. */
    boolean endsInObjects() {
        return varArgs == Object[].class && fixed.length > 0;
    }

    /** Whether Java passes the last of the arguments in the place of the varargs, as it is. */
    boolean spreads(int arguments, Class<?> last) {
        return varArgs != null && arguments == fixed.length + 1 && varArgs.isAssignableFrom(last);
    }

    /**
     * Whether a lone array stands for the varargs here, as it does for those of {@code retract}.
     */
    boolean spreadsLoneArray() {
        return varArgs != null
                && fixed.length == 0
                && !varArgs.getComponentType().isPrimitive()
                && !varArgs.getComponentType().isArray();
    }

    /** Whether the arguments are of exactly the classes that tell this one from the others. */
    boolean fits(@Nullable Object[] arguments) {
        boolean fits = takes(arguments.length);
        for (int i = 0; fits && i < fixed.length; i++) {
            fits =
                    arguments[i] == null
                            ? !fixed[i].isPrimitive()
                            : boxed(fixed[i]).isInstance(arguments[i]);
        }
        return fits;
    }

    /** A value for each parameter. */
    @Nullable Object[] packed(@Nullable Object[] arguments) {
        int rest = arguments.length - fixed.length;
        if (varArgs == null || (rest == 1 && varArgs.isInstance(arguments[fixed.length]))) {
            return arguments;
        }
        Object array = Array.newInstance(varArgs.getComponentType(), rest);
        for (int i = 0; i < rest; i++) {
            Array.set(array, i, arguments[fixed.length + i]);
        }
        @Nullable Object[] packed = Arrays.copyOf(arguments, fixed.length + 1);
        packed[fixed.length] = array;
        return packed;
    }

    @Override
    public String toString() {
        String text =
                Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", ", "accumulate(", ")"));
        return varArgs == null ? text : text.replace("[])", "...)");
    }

    /** NULL fits any two classes, and a primitive's value fits a class that takes its box. */
    private static boolean canBeTakenFor(Class<?> a, Class<?> b) {
        return a != b && !excludes(a, b) && !excludes(b, a);
    }

    private static boolean excludes(Class<?> parameter, Class<?> other) {
        return parameter.isPrimitive() && !boxed(other).isAssignableFrom(boxed(parameter));
    }

    private static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }
}
