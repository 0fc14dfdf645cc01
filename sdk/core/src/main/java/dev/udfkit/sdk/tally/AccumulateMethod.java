package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.AccumulateMethods;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The parameters of one {@code accumulate} method. */
final class AccumulateMethod {
    final Method method;

    /** How many lie between the accumulator and the varargs. */
    private final int fixed;

    /** The array of varargs, if there is one. */
    private final @Nullable Class<?> varArgs;

    AccumulateMethod(Method method) {
        Class<?>[] all = method.getParameterTypes();
        this.method = method;
        this.varArgs = method.isVarArgs() ? all[all.length - 1] : null;
        this.fixed = all.length - (varArgs == null ? 1 : 2);
    }

    boolean takes(int arguments) {
        return varArgs == null ? arguments == fixed : arguments >= fixed;
    }

    boolean sharesACountWith(AccumulateMethod other) {
        return takes(other.fixed) || other.takes(fixed);
    }

    /** Whether Java passes the last of the arguments in the place of the varargs, as it is. */
    boolean spreads(int arguments, Class<?> last) {
        return varArgs != null && arguments == fixed + 1 && varArgs.isAssignableFrom(last);
    }

    /**
     * Whether {@code retract} gets the same for a NULL in the place of the varargs as for a NULL
     * among them. A primitive is never NULL, and a lone array stands for the varargs of both.
     */
    boolean confusesNulls() {
        return varArgs != null
                && !varArgs.getComponentType().isPrimitive()
                && (fixed > 0 || varArgs.getComponentType().isArray());
    }

    /**
     * A value for each parameter.
     *
     * @param loneArray whether the only argument is an array, even if it is null
     */
    @Nullable Object[] packed(@Nullable Object[] arguments, boolean loneArray) {
        if (varArgs == null) {
            return arguments;
        }
        Class<?> element = varArgs.getComponentType();
        int rest = arguments.length - fixed;
        if (rest == 1
                && (arguments[fixed] == null
                        ? element.isPrimitive() || (loneArray && !confusesNulls())
                        : varArgs.isInstance(arguments[fixed]))) {
            return arguments;
        }
        Object array = Array.newInstance(element, rest);
        for (int i = 0; i < rest; i++) {
            Array.set(array, i, arguments[fixed + i]);
        }
        @Nullable Object[] packed = Arrays.copyOf(arguments, fixed + 1);
        packed[fixed] = array;
        return packed;
    }

    @Override
    public String toString() {
        return AccumulateMethods.describe(method);
    }
}
