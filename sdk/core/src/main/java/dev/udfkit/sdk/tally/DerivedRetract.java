package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Takes a row back, by running the {@code accumulate} that added it with the signs turned. */
final class DerivedRetract {
    private static final MethodType SPREADING =
            MethodType.methodType(void.class, TallyAccumulator.class, Object[].class);

    private final Object function;
    private final Overloads overloads;
    private final boolean mirrored;

    /** One for each overload. */
    private final MethodHandle[] handles;

    DerivedRetract(Object function) {
        this.function = function;
        this.overloads = Overloads.of(function.getClass());
        overloads.refuseAmbiguous();
        this.mirrored = overloads.mirrorRetract();
        this.handles =
                overloads.all.stream()
                        .map(overload -> handle(function, overload.method))
                        .toArray(MethodHandle[]::new);
    }

    /** Takes what a method with {@code Object...} has received. */
    void retract(TallyAccumulator accumulator, @Nullable Object @Nullable [] received) {
        // Java passes a lone ARRAY argument, or its NULL, in the place of the array of arguments.
        boolean loneArray = received == null || received.getClass() != Object[].class || mirrored;
        @Nullable Object[] arguments =
                received == null || loneArray ? new Object[] {received} : received;
        int index = indexOf(arguments.length);
        @Nullable Object[] passed = overloads.all.get(index).packed(arguments, loneArray);
        accumulator.retracting = true;
        try {
            handles[index].invokeExact(accumulator, passed);
        } catch (Throwable thrown) {
            throw Failures.unchecked(function, thrown);
        } finally {
            accumulator.retracting = false;
        }
    }

    private int indexOf(int arguments) {
        for (int i = 0; i < handles.length; i++) {
            if (overloads.all.get(i).takes(arguments)) {
                return i;
            }
        }
        throw overloads.refusal(
                "no accumulate takes " + arguments + " arguments",
                "Pass retract the arguments that accumulate got");
    }

    private static MethodHandle handle(Object function, Method method) {
        method.setAccessible(true);
        try {
            return MethodHandles.lookup()
                    .unreflect(method)
                    .asFixedArity()
                    .bindTo(function)
                    .asSpreader(Object[].class, method.getParameterCount() - 1)
                    .asType(SPREADING);
        } catch (IllegalAccessException e) {
            throw Failures.unchecked(function, e);
        }
    }
}
