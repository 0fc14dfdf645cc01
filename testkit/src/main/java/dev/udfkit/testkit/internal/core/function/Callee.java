package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.value.Struct;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.AsyncTableFunction;

/** One overload of a scalar or table function, synchronous or not. */
public final class Callee extends Target {
    final Invoker eval;

    Callee(SqlSubject subject, Signature signature, String name) {
        super(subject, signature, name);
        eval = subject.method(instance(Origin.COPY), "eval", signature);
    }

    public Evaluator open(Origin origin, LocalContext context) {
        return new Evaluator(this, instance(origin), context);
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
