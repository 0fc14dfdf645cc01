package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.internal.flink.Inference;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.flink.TypeFactory;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** A SQL function that has passed Flink's validation. */
public final class SqlSubject extends Subject<UserDefinedFunction> {
    private final Inference inference;
    private final SignatureSearch search;

    public SqlSubject(Supplier<? extends UserDefinedFunction> supplier, Settings settings) {
        super(supplier, settings);
        TypeFactory types = new TypeFactory(classLoader());
        try {
            inference = new Inference(prototype(), types);
        } catch (RuntimeException e) {
            throw Rejection.of(name(), e);
        }
        search = new SignatureSearch(name(), inference, types, settings);
    }

    /** Creates instances as {@code CREATE FUNCTION} does. */
    public static Supplier<UserDefinedFunction> byClass(Class<?> functionClass) {
        return () -> {
            try {
                return Inference.instantiate(functionClass);
            } catch (ValidationException e) {
                throw Rejection.of(functionClass.getSimpleName(), e);
            }
        };
    }

    @Override
    public Signature signatureFor(List<List<@Nullable Object>> rows) {
        return search.forRows(rows);
    }

    @Override
    public List<Signature> overloads() {
        return search.all();
    }

    @Override
    public boolean takesNulls() {
        return true;
    }

    /** An instance after a life without rows. Throws {@link FunctionFailure}. */
    public UserDefinedFunction openedAndClosed(Signature signature) {
        UserDefinedFunction instance = instance(signature, Origin.COPY);
        LocalContext.open(instance, this, new Metrics());
        LocalContext.close(instance);
        return instance;
    }

    /** The instance that a task would run for the call, not yet opened. */
    UserDefinedFunction instance(Signature signature, Origin origin) {
        return inference.specialize(origin == Origin.ORIGINAL ? original() : copy(), signature);
    }

    /** Finds a method of the instance as generated code does, or fails as planning would. */
    Invoker method(
            UserDefinedFunction instance, String name, List<Class<?>> parameters, Class<?> result) {
        try {
            Inference.requireMethod(instance, name, parameters, result);
        } catch (ValidationException e) {
            throw Rejection.of(name(), e);
        }
        return Invoker.find(instance.getClass(), name, parameters);
    }
}
