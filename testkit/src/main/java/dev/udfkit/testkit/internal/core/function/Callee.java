package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Arrays;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.TableFunction;

/** One overload of a scalar or table function, synchronous or not. */
public final class Callee extends Target {
    final Invoker eval;
    volatile boolean hasEmittedLast;
    private final boolean finishes;

    Callee(SqlSubject subject, Signature signature, String name) {
        super(subject, signature, name);
        eval = subject.method(instance(Origin.COPY), "eval", signature);
        finishes =
                subject.prototype() instanceof TableFunction
                        && Arrays.stream(subject.functionClass().getMethods())
                                .anyMatch(
                                        method ->
                                                method.getName().equals("finish")
                                                        && method.getParameterCount() == 0
                                                        && method.getDeclaringClass()
                                                                != TableFunction.class);
    }

    public Evaluator open(Origin origin, LocalContext context) {
        return new Evaluator(this, instance(origin), context);
    }

    /** Whether it has code of its own for the end of its input. */
    public boolean finishes() {
        return finishes;
    }

    /** Whether an instance has emitted a row at the end of its input. */
    public boolean hasEmittedLast() {
        return hasEmittedLast;
    }

    public boolean isAsync() {
        return isAsync(subject().prototype());
    }

    /** For a NULL argument of an asynchronous scalar function, Flink answers NULL by itself. */
    public boolean isSkipped(Struct row) {
        return subject().prototype() instanceof AsyncScalarFunction && row.fields().contains(null);
    }

    static boolean isAsync(Object function) {
        return function instanceof AsyncScalarFunction || function instanceof AsyncTableFunction;
    }
}
