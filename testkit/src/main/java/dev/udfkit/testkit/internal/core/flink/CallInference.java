package dev.udfkit.testkit.internal.core.flink;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.ImperativeAggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeInferenceUtil;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Flink's validation of a function, and its type inference for a call. */
@SuppressWarnings("deprecation") // Flink 1.20 has only the older accessors of TypeInference.
public final class CallInference {
    private final UserDefinedFunction function;
    private final TypeFactory types;
    private @Nullable TypeInference inference;

    /** Throws what registering the function would throw. */
    public CallInference(UserDefinedFunction function, TypeFactory types) {
        UserDefinedFunctionHelper.prepareInstance(new Configuration(), function);
        this.function = function;
        this.types = types;
    }

    /** Throws what planning any call would throw. A connector's function is never asked. */
    @CanIgnoreReturnValue
    public TypeInference typeInference() {
        if (inference == null) {
            inference = function.getTypeInference(types);
        }
        return inference;
    }

    /** Creates a function as {@code CREATE FUNCTION} does. */
    public static UserDefinedFunction instantiate(Class<?> functionClass) {
        return UserDefinedFunctionHelper.instantiateFunction(functionClass);
    }

    /** Throws what code generation would throw if no such method takes these classes. */
    public static void requireMethod(
            UserDefinedFunction function, String name, List<Class<?>> parameters, Class<?> result) {
        UserDefinedFunctionHelper.validateClassForRuntime(
                function.getClass(),
                name,
                parameters.toArray(new Class<?>[0]),
                result,
                function.getClass().getSimpleName());
    }

    /** The argument lists that the function declares. {@code null} stands for a type left open. */
    public List<List<@Nullable DataType>> declaredArguments(int varargsUpTo) {
        Optional<List<DataType>> typed = typeInference().getTypedArguments();
        return typed.isPresent()
                ? List.of(new ArrayList<>(typed.get()))
                : DeclaredArguments.of(typeInference().getInputTypeStrategy(), varargsUpTo);
    }

    /** How many arguments a call must give. Flink passes NULL for the optional rest. */
    public int requiredArguments(int declared) {
        List<Boolean> optional = typeInference().getOptionalArguments().orElse(List.of());
        return optional.size() == declared ? optional.lastIndexOf(false) + 1 : declared;
    }

    public List<String> argumentNames() {
        return typeInference().getNamedArguments().orElse(List.of());
    }

    public boolean hasOptionalArguments() {
        return typeInference().getOptionalArguments().orElse(List.of()).contains(true);
    }

    /** When Flink plans an aggregate, asking whether an argument is a literal throws. */
    public boolean seesLiterals() {
        return !(function instanceof ImperativeAggregateFunction);
    }

    /** The signatures as Flink lists them in its own errors. */
    public String describe(String name) {
        return typeInference().getInputTypeStrategy().getExpectedSignatures(function) == null
                ? name + "(...)"
                : TypeInferenceUtil.generateSignature(typeInference(), name, function);
    }

    /**
     * Infers a call, or throws Flink's reason to reject it.
     *
     * @param literals plain values of the arguments that are literals, by position
     */
    public Signature infer(List<DataType> arguments, Map<Integer, @Nullable Object> literals) {
        TypeInferenceUtil.Result result =
                TypeInferenceUtil.runTypeInference(
                        typeInference(), new Invocation(arguments, literals, null), null);
        CallContext adapted =
                new Invocation(
                        result.getExpectedArgumentTypes(), literals, result.getOutputDataType());
        DataType accumulator =
                function instanceof ImperativeAggregateFunction
                        ? typeInference()
                                .getAccumulatorTypeStrategy()
                                .flatMap(strategy -> strategy.inferType(adapted))
                                .orElseThrow(
                                        () ->
                                                new ValidationException(
                                                        "The type inference gives no accumulator type."))
                        : null;
        return new Signature(
                result.getExpectedArgumentTypes().stream().map(this::sqlType).collect(toList()),
                sqlType(result.getOutputDataType()),
                accumulator,
                literals);
    }

    /** The result's type, if it can be told without any argument. */
    public Optional<DataType> fixedResult() {
        try {
            return typeInference()
                    .getOutputTypeStrategy()
                    .inferType(new Invocation(List.of(), Map.of(), null));
        } catch (RuntimeException needsTheCall) {
            return Optional.empty();
        }
    }

    /**
     * The instance that Flink runs for the call: another one if the function specializes itself.
     */
    public UserDefinedFunction specialize(UserDefinedFunction instance, Signature signature) {
        CallContext call =
                new Invocation(
                        signature.argumentTypes(),
                        signature.literals(),
                        signature.result().dataType());
        return UserDefinedFunctionHelper.createSpecializedFunction(
                call.getName(), instance, call, types.getClassLoader(), new Configuration(), null);
    }

    private ConvertedType sqlType(DataType type) {
        return new ConvertedType(type, types.getClassLoader());
    }

    private final class Invocation implements CallContext {
        private final List<DataType> arguments;
        private final Map<Integer, @Nullable Object> literals;
        private final @Nullable DataType output;

        Invocation(
                List<DataType> arguments,
                Map<Integer, @Nullable Object> literals,
                @Nullable DataType output) {
            this.arguments = arguments;
            this.literals = literals;
            this.output = output;
        }

        @Override
        public DataTypeFactory getDataTypeFactory() {
            return types;
        }

        @Override
        public FunctionDefinition getFunctionDefinition() {
            return function;
        }

        @Override
        public boolean isArgumentLiteral(int position) {
            return literals.containsKey(position);
        }

        @Override
        public boolean isArgumentNull(int position) {
            return isArgumentLiteral(position) && literals.get(position) == null;
        }

        @Override
        public <T> Optional<T> getArgumentValue(int position, Class<T> javaClass) {
            return Optional.ofNullable(literals.get(position))
                    .filter(javaClass::isInstance)
                    .map(javaClass::cast);
        }

        @Override
        public String getName() {
            return function.getClass().getSimpleName();
        }

        @Override
        public List<DataType> getArgumentDataTypes() {
            return arguments;
        }

        @Override
        public Optional<DataType> getOutputDataType() {
            return Optional.ofNullable(output);
        }

        @Override
        public boolean isGroupedAggregation() {
            return function instanceof ImperativeAggregateFunction;
        }
    }
}
