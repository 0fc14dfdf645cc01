package dev.udfkit.processor.internal.checks;

import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import dev.udfkit.processor.internal.types.Call;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Matches the methods that take the accumulator and one generic parameter: merge and emit. */
final class AccumulatorMethods {
    private AccumulatorMethods() {}

    /** The method that Flink will call with the accumulator and a {@code second}, or null. */
    static @Nullable ReflectedMethod find(
            FunctionClass function, Inference inference, String name, String second) {
        List<@Nullable String> accumulators = new ArrayList<>();
        for (Call call : inference.calls()) {
            accumulators.addAll(call.stateClasses());
        }
        if (accumulators.isEmpty()) {
            accumulators.add(null);
        }
        ReflectedMethod found = null;
        for (String accumulator : accumulators) {
            found = null;
            for (ReflectedMethod method : function.methods(name)) {
                if (found == null
                        && method.isVoid()
                        && method.accepts(Arrays.asList(accumulator, second), true)
                        && (accumulator != null
                                || Shapes.mayBeAccumulator(function, method.parameterType(0)))) {
                    found = method;
                }
            }
            if (found == null) {
                return null;
            }
        }
        return found;
    }

    /** The type argument of the second parameter, or null if it has none. */
    static @Nullable TypeMirror elementType(FunctionClass function, ReflectedMethod method) {
        List<? extends TypeMirror> arguments =
                method.arity() < 2
                        ? List.of()
                        : Mirrors.argumentsOf(function.scope().resolve(method.parameterType(1)));
        return arguments.isEmpty() ? null : arguments.get(0);
    }
}
