package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.ResultTypes;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentTypeStrategy;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Accepts an argument of every SQL type whose values are instances of a class. */
final class SameType implements ArgumentTypeStrategy {
    private final Class<?> accepted;
    private final ArgumentTypeStrategy given;

    /** Takes the type from {@code given}, which is the argument's own or one that several share. */
    SameType(Class<?> accepted, ArgumentTypeStrategy given) {
        this.accepted = accepted;
        this.given = given;
    }

    /** The class of a type argument, or {@code Object} if the function leaves it open. */
    static Class<?> typeArgument(Class<?> base, Class<?> function, int position) {
        Type type = TypeExtractor.getParameterType(base, function, position);
        Type raw =
                type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        return raw instanceof Class ? (Class<?>) raw : Object.class;
    }

    /** A function of these arguments, whose result has the first one's type. */
    static TypeInference inference(SameType first, ArgumentTypeStrategy... others) {
        ArgumentTypeStrategy[] arguments = new ArgumentTypeStrategy[1 + others.length];
        arguments[0] = first;
        System.arraycopy(others, 0, arguments, 1, others.length);
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.sequence(arguments))
                .outputTypeStrategy(call -> first.inferArgumentType(call, 0, false))
                .build();
    }

    @Override
    public Optional<DataType> inferArgumentType(
            CallContext call, int position, boolean throwOnFailure) {
        Optional<DataType> type = given.inferArgumentType(call, position, throwOnFailure);
        if (type.isEmpty()) {
            return type;
        }
        Optional<DataType> bridged = bridged(type.get().getLogicalType());
        return bridged.isPresent()
                ? bridged
                : call.fail(
                        throwOnFailure,
                        "%s takes a type whose values are a %s, which %s is not. Cast the argument.",
                        call.getName(),
                        accepted.getSimpleName(),
                        type.get());
    }

    @Override
    public Signature.Argument getExpectedArgument(FunctionDefinition function, int position) {
        return Signature.Argument.ofGroup(
                accepted == Object.class ? "ANY" : accepted.getSimpleName());
    }

    private Optional<DataType> bridged(LogicalType logical) {
        DataType type = DataTypes.of(ResultTypes.like(logical));
        if (accepted == List.class && logical.is(LogicalTypeRoot.ARRAY)) {
            return Optional.of(type.bridgedTo(List.class));
        }
        return !logical.is(LogicalTypeRoot.NULL)
                        && accepted.isAssignableFrom(type.getConversionClass())
                ? Optional.of(type)
                : Optional.empty();
    }
}
