package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.jspecify.annotations.Nullable;

/** An aggregate of the DataStream API. Its one argument is the stream's element. */
public final class StreamSubject extends Subject {
    private final Signature signature;

    StreamSubject(Definition definition, Options options, Watchdog watchdog) {
        super(definition, watchdog);
        if (options.find(Options.ARGUMENT_TYPES).isPresent()
                || !options.get(Options.JOB_PARAMETERS).isEmpty()
                || !options.get(Options.CACHED_FILES).isEmpty()) {
            throw new IllegalArgumentException(
                    name()
                            + " is a DataStream aggregate, which has fixed types and no open method. Drop withArgumentTypes, withJobParameter and withCachedFile.");
        }
        TypeFactory types = new TypeFactory(classLoader());
        try {
            signature =
                    new Signature(
                            List.of(
                                    new ConvertedType(
                                            types.createDataType(typeArgument(0)), classLoader())),
                            new ConvertedType(
                                    types.createDataType(resultType()).nullable(), classLoader()),
                            types.createDataType(accumulatorType()),
                            Map.of());
        } catch (RuntimeException e) {
            throw Rejection.of(name(), "its type arguments cannot be extracted", e);
        }
    }

    public TypeInformation<Object> accumulatorType() {
        return typeArgument(1);
    }

    public TypeInformation<Object> resultType() {
        return typeArgument(2);
    }

    @Override
    public Target overloadFor(List<List<@Nullable Object>> rows) {
        return new StreamAggregate(this, signature);
    }

    @Override
    public List<Target> overloads() {
        return List.of(overloadFor(List.of()));
    }

    @Override
    Target overload(Signature own, String name) {
        return overloadFor(List.of());
    }

    @Override
    public boolean isDeterministic() {
        return true;
    }

    private TypeInformation<Object> typeArgument(int position) {
        return TypeExtractor.createTypeInfo(
                AggregateFunction.class, functionClass(), position, null, null);
    }
}
