package dev.udfkit.processor.oracle;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.extraction.ExtractionUtils;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.StateTypeStrategy;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.SystemTypeInference;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategy;
import org.apache.flink.table.types.inference.strategies.ExplicitArgumentTypeStrategy;
import org.apache.flink.table.types.inference.strategies.MappingTypeStrategy;
import org.apache.flink.table.types.inference.strategies.VaryingSequenceInputTypeStrategy;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.util.Collector;

/**
 * Flink's verdict on a function: its class validation and type extraction, then for every signature
 * the method matching and the converters that its code generators ask for.
 */
final class FlinkOracle {
    private static final DataType ANY = DataTypes.NULL().bridgedTo(Object.class);

    private final UserDefinedFunction function;
    private final ClassLoader loader;

    private FlinkOracle(UserDefinedFunction function) {
        this.function = function;
        this.loader = function.getClass().getClassLoader();
    }

    /** Why Flink rejects the class, or nothing if it accepts it. */
    static Optional<String> rejection(Class<?> type) throws ReflectiveOperationException {
        try {
            new FlinkOracle(UserDefinedFunctionHelper.instantiateFunction(type)).plan();
            return Optional.empty();
        } catch (RuntimeException rejection) {
            Throwable cause = rejection;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return Optional.of(cause.toString());
        }
    }

    @SuppressWarnings("deprecation") // Flink 1.20 has only these getters.
    private void plan() throws ReflectiveOperationException {
        TypeInference inference = function.getTypeInference(typeFactory());
        if (function.getKind().name().equals("PROCESS_TABLE")) {
            planProcessTable(inference);
            return;
        }
        TypeStrategy accumulators = inference.getAccumulatorTypeStrategy().orElse(null);
        TypeStrategy outputs = inference.getOutputTypeStrategy();
        if (inference.getTypedArguments().isPresent()) {
            call(
                    inference.getTypedArguments().get(),
                    type(accumulators, null),
                    type(outputs, null));
            return;
        }
        for (InputTypeStrategy signature :
                outputs instanceof MappingTypeStrategy
                        ? mappings(outputs).keySet()
                        : Set.of(inference.getInputTypeStrategy())) {
            boolean varying = signature instanceof VaryingSequenceInputTypeStrategy;
            List<DataType> arguments = new ArrayList<>();
            for (Object strategy :
                    (List<?>)
                            field(
                                    signature,
                                    varying
                                            ? "constantArgumentStrategies"
                                            : "argumentStrategies")) {
                arguments.add(argument(strategy));
            }
            for (int repeats = varying ? 2 : 1; repeats > 0; repeats--) {
                if (varying) {
                    arguments.add(argument(field(signature, "varyingArgumentStrategy")));
                }
                call(arguments, type(accumulators, signature), type(outputs, signature));
            }
        }
    }

    private void call(List<DataType> arguments, DataType accumulator, DataType output) {
        List<Class<?>> classes = new ArrayList<>();
        arguments.forEach(argument -> classes.add(argument.getConversionClass()));
        arguments.forEach(this::convert);
        convert(output);
        if (accumulator == null) {
            arguments.forEach(DataTypeUtils::validateOutputDataType);
            DataTypeUtils.validateInputDataType(output);
            if (function instanceof AsyncScalarFunction || function instanceof AsyncTableFunction) {
                classes.add(0, CompletableFuture.class);
            }
            match(
                    "eval",
                    classes,
                    function instanceof ScalarFunction ? output.getConversionClass() : void.class);
            return;
        }
        convert(accumulator);
        Class<?> state = accumulator.getConversionClass();
        classes.add(0, state);
        match("accumulate", classes, void.class);
        if (has("retract")) {
            match("retract", classes, void.class);
        }
        if (has("merge")) {
            match("merge", List.of(state, Iterable.class), void.class);
        }
        if (has("emitUpdateWithRetract")) {
            match(
                    "emitUpdateWithRetract",
                    List.of(state, TableAggregateFunction.RetractableCollector.class),
                    void.class);
        } else if (function instanceof TableAggregateFunction) {
            match("emitValue", List.of(state, Collector.class), void.class);
        }
    }

    private void planProcessTable(TypeInference inference) throws ReflectiveOperationException {
        SystemTypeInference.of(function.getKind(), inference);
        List<Class<?>> classes = new ArrayList<>();
        for (StateTypeStrategy strategy : inference.getStateTypeStrategies().values()) {
            DataType state = strategy.inferType(null).orElseThrow();
            convert(state);
            classes.add(state.getConversionClass());
        }
        if (has("onTimer")) {
            matchWithOptional(ProcessTableFunction.OnTimerContext.class, "onTimer", classes);
        }
        for (StaticArgument argument : inference.getStaticArguments().orElseThrow()) {
            argument.getDataType().ifPresent(DataTypeUtils::validateOutputDataType);
            argument.getDataType().ifPresent(this::convert);
            classes.add(
                    argument.getDataType().isPresent()
                            ? argument.getDataType().get().getConversionClass()
                            : argument.getConversionClass().orElseThrow());
        }
        convert(type(inference.getOutputTypeStrategy(), null));
        matchWithOptional(ProcessTableFunction.Context.class, "eval", classes);
    }

    private void matchWithOptional(Class<?> context, String method, List<Class<?>> classes) {
        try {
            match(method, Stream.concat(Stream.of(context), classes.stream()).toList(), void.class);
        } catch (ValidationException withoutContext) {
            match(method, classes, void.class);
        }
    }

    private void match(String method, List<Class<?>> arguments, Class<?> result) {
        UserDefinedFunctionHelper.validateClassForRuntime(
                function.getClass(), method, arguments.toArray(Class<?>[]::new), result, "f");
        if (ExtractionUtils.collectMethods(function.getClass(), method).stream()
                .noneMatch(overload -> fitsByPosition(overload, arguments))) {
            throw new ValidationException("The generated call of " + method + " does not compile.");
        }
    }

    /** Flink's own matching lets varargs take up what a fixed parameter refused. Java does not. */
    private static boolean fitsByPosition(Method method, List<Class<?>> arguments) {
        int fixed = method.isVarArgs() ? method.getParameterCount() - 1 : 0;
        return fixed <= arguments.size()
                && IntStream.range(0, fixed)
                        .allMatch(
                                i ->
                                        ClassUtils.isAssignable(
                                                arguments.get(i),
                                                method.getParameterTypes()[i],
                                                true));
    }

    private boolean has(String method) {
        return !ExtractionUtils.collectMethods(function.getClass(), method).isEmpty();
    }

    private void convert(DataType type) {
        if (!type.equals(ANY)) {
            DataStructureConverters.getConverter(type).open(loader);
        }
    }

    private static DataType argument(Object strategy) throws ReflectiveOperationException {
        return strategy instanceof ExplicitArgumentTypeStrategy
                ? (DataType) field(strategy, "expectedDataType")
                : ANY;
    }

    /** The type for a signature, or for the only one if that is null. */
    private static DataType type(TypeStrategy strategy, InputTypeStrategy signature)
            throws ReflectiveOperationException {
        if (strategy instanceof MappingTypeStrategy) {
            return type(
                    signature == null
                            ? mappings(strategy).values().iterator().next()
                            : mappings(strategy).get(signature),
                    null);
        }
        if (strategy != null
                && strategy.getClass().getSimpleName().equals("DefaultStateTypeStrategy")) {
            return type((TypeStrategy) field(strategy, "typeStrategy"), signature);
        }
        return strategy == null ? null : (DataType) field(strategy, "explicitDataType");
    }

    @SuppressWarnings("unchecked")
    private static Map<InputTypeStrategy, TypeStrategy> mappings(TypeStrategy strategy)
            throws ReflectiveOperationException {
        return (Map<InputTypeStrategy, TypeStrategy>) field(strategy, "mappings");
    }

    /** Strategies do not show the signatures that they hold. */
    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    private DataTypeFactory typeFactory() throws ReflectiveOperationException {
        Constructor<?> constructor =
                Class.forName("org.apache.flink.table.catalog.DataTypeFactoryImpl")
                        .getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return (DataTypeFactory) constructor.newInstance(loader, new Configuration(), null);
    }
}
