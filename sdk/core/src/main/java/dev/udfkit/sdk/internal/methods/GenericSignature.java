package dev.udfkit.sdk.internal.methods;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** One way to call a generic function. In its type strings, a quoted name is a type variable. */
public final class GenericSignature {
    private final LogicalType result;
    private final List<LogicalType> parameters = new ArrayList<>();
    private final List<Signature.Argument> described = new ArrayList<>();
    private final Map<String, List<Class<?>>> bounds = new HashMap<>();
    private boolean hasInternalResult;

    private GenericSignature(LogicalType result) {
        this.result = result;
    }

    public static GenericSignature returning(String type) {
        return new GenericSignature(parse(type));
    }

    public GenericSignature parameter(String name, String type) {
        parameters.add(parse(type));
        described.add(Signature.Argument.of(name, type.replace("`", "")));
        return this;
    }

    /** Limits a variable to the types whose values are instances of a class. */
    public GenericSignature bound(String variable, Class<?> bound) {
        bounds.computeIfAbsent(variable, any -> new ArrayList<>()).add(bound);
        return this;
    }

    /** Declares that the result comes in its {@link InternalForm}. */
    public GenericSignature withInternalResult() {
        hasInternalResult = true;
        return this;
    }

    private static LogicalType parse(String type) {
        return LogicalTypeParser.parse(type, GenericSignature.class.getClassLoader());
    }

    Signature describe() {
        return Signature.of(described);
    }

    int arity() {
        return parameters.size();
    }

    /** The types of the parameters in a call with these arguments, if its variables have any. */
    Optional<List<DataType>> parametersFor(List<LogicalType> arguments) {
        return TypeVariables.infer(parameters, arguments, bounds)
                .map(
                        variables ->
                                parameters.stream()
                                        .map(variables::resolve)
                                        .collect(Collectors.toList()));
    }

    Optional<DataType> resultFor(List<LogicalType> arguments) {
        return TypeVariables.infer(parameters, arguments, bounds)
                .map(variables -> variables.resolve(result))
                .map(type -> hasInternalResult ? type.toInternal() : type);
    }
}
