package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.flink.SqlType;
import dev.udfkit.testkit.internal.flink.TypeFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** An aggregate of the DataStream API. Its one argument is the stream's element. */
public final class StreamSubject extends Subject<AggregateFunction<?, ?, ?>> {

    private final Signature signature;

    public StreamSubject(
            Supplier<? extends AggregateFunction<?, ?, ?>> supplier, Settings settings) {
        super(supplier, settings);
        TypeFactory types = new TypeFactory(classLoader());
        try {

            signature =
                    new Signature(
                            List.of(
                                    new SqlType(
                                            types.createDataType(typeArgument(0)), classLoader())),
                            new SqlType(
                                    types.createDataType(typeArgument(2)).nullable(),
                                    classLoader()),
                            types.createDataType(typeArgument(1)),
                            Map.of());
        } catch (RuntimeException e) {
            throw Rejection.of(name(), "its type arguments cannot be extracted", e);
        }
    }

    public static <F> Supplier<F> byClass(Class<F> functionClass) {
        return () -> InstantiationUtil.instantiate(functionClass);
    }

    public TypeInformation<Object> accumulatorType() {
        return typeArgument(1);
    }

    public TypeInformation<Object> resultType() {
        return typeArgument(2);
    }

    @Override
    public Signature signatureFor(List<List<@Nullable Object>> rows) {
        return signature;
    }

    @Override
    public List<Signature> overloads() {
        return List.of(signature);
    }

    @Override
    public boolean takesNulls() {
        return false;
    }

    private TypeInformation<Object> typeArgument(int position) {
        return TypeExtractor.createTypeInfo(
                AggregateFunction.class, functionClass(), position, null, null);
    }
}
