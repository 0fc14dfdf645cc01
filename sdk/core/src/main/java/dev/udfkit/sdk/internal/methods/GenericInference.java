package dev.udfkit.sdk.internal.methods;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.ConstantArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeCasts;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The type inference of a function with type variables, which Flink's hints cannot express. */
public final class GenericInference implements InputTypeStrategy {
    private final List<GenericSignature> signatures;

    private GenericInference(List<GenericSignature> signatures) {
        this.signatures = signatures;
    }

    public static TypeInference of(GenericSignature... signatures) {
        GenericInference inference = new GenericInference(List.of(signatures));
        return TypeInference.newBuilder()
                .inputTypeStrategy(inference)
                .outputTypeStrategy(inference::inferResult)
                .build();
    }

    @Override
    public ArgumentCount getArgumentCount() {
        return ConstantArgumentCount.between(
                arities().min().orElseThrow(), arities().max().orElseThrow());
    }

    private IntStream arities() {
        return signatures.stream().mapToInt(GenericSignature::arity);
    }

    @Override
    public Optional<List<DataType>> inferInputTypes(CallContext call, boolean throwOnFailure) {
        List<LogicalType> arguments = argumentsOf(call);
        return choose(arguments)
                .flatMap(signature -> signature.parametersFor(arguments))
                .or(
                        () ->
                                call.fail(
                                        throwOnFailure,
                                        "%s cannot take %s. Each type variable needs one type that"
                                                + " suits its Java bounds and all its places. An array or a map whose elements"
                                                + " may be NULL must have that type already. Cast the arguments.",
                                        call.getName(),
                                        arguments));
    }

    private Optional<DataType> inferResult(CallContext call) {
        List<LogicalType> arguments = argumentsOf(call);
        return choose(arguments).flatMap(signature -> signature.resultFor(arguments));
    }

    @Override
    public List<Signature> getExpectedSignatures(FunctionDefinition function) {
        return signatures.stream().map(GenericSignature::describe).collect(Collectors.toList());
    }

    /** Prefers a signature that needs no cast, as Flink does. */
    private Optional<GenericSignature> choose(List<LogicalType> arguments) {
        return first(arguments, LogicalTypeCasts::supportsAvoidingCast)
                .or(() -> first(arguments, GenericInference::survivesCast));
    }

    /** The cast that Flink inserts takes all elements for NOT NULL, and so turns NULL into 0. */
    private static boolean survivesCast(LogicalType argument, LogicalType parameter) {
        return LogicalTypeCasts.supportsAvoidingCast(argument, parameter)
                || (LogicalTypeCasts.supportsImplicitCast(argument, parameter)
                        && !LogicalTypeChecks.hasNested(
                                argument, GenericInference::hasNullElements));
    }

    private static boolean hasNullElements(LogicalType type) {
        return type.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET)
                && type.getChildren().stream().anyMatch(LogicalType::isNullable);
    }

    private Optional<GenericSignature> first(
            List<LogicalType> arguments, BiPredicate<LogicalType, LogicalType> fits) {
        return signatures.stream()
                .filter(signature -> signature.arity() == arguments.size())
                .filter(
                        signature ->
                                signature
                                        .parametersFor(arguments)
                                        .filter(parameters -> allFit(arguments, parameters, fits))
                                        .isPresent())
                .findFirst();
    }

    private static boolean allFit(
            List<LogicalType> arguments,
            List<DataType> parameters,
            BiPredicate<LogicalType, LogicalType> fits) {
        return IntStream.range(0, arguments.size())
                .allMatch(i -> fits.test(arguments.get(i), parameters.get(i).getLogicalType()));
    }

    private static List<LogicalType> argumentsOf(CallContext call) {
        return call.getArgumentDataTypes().stream()
                .map(DataType::getLogicalType)
                .collect(Collectors.toList());
    }
}
