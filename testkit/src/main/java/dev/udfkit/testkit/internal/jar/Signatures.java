package dev.udfkit.testkit.internal.jar;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeInferenceUtil;
import org.apache.flink.table.types.inference.TypeStrategy;
import org.apache.flink.table.types.inference.strategies.MappingTypeStrategy;

/** A function's signatures, in the words of Flink's type inference. */
final class Signatures {
    /** Stands for every call, so a strategy that looks at it has no single answer. */
    private static final CallContext ANY_CALL =
            (CallContext)
                    Proxy.newProxyInstance(
                            CallContext.class.getClassLoader(),
                            new Class<?>[] {CallContext.class},
                            (proxy, method, arguments) -> {
                                throw new UnsupportedOperationException(method.getName());
                            });

    private Signatures() {}

    static List<String> of(String name, FunctionDefinition function, DataTypeFactory types) {
        TypeInference inference = function.getTypeInference(types);
        TypeStrategy output = inference.getOutputTypeStrategy();
        if (!(output instanceof MappingTypeStrategy)) {
            return describe(name, function, inference, output);
        }
        List<String> signatures = new ArrayList<>();
        for (Map.Entry<?, ?> overload : overloads(output).entrySet()) {
            TypeStrategy result = (TypeStrategy) overload.getValue();
            TypeInference alone =
                    TypeInference.newBuilder()
                            .inputTypeStrategy((InputTypeStrategy) overload.getKey())
                            .outputTypeStrategy(result)
                            .build();
            signatures.addAll(describe(name, function, alone, result));
        }
        Collections.sort(signatures);
        return signatures;
    }

    private static List<String> describe(
            String name, FunctionDefinition function, TypeInference input, TypeStrategy output) {
        String result =
                fixedType(output)
                        .map(DataType::toString)
                        .orElse("a type that depends on the arguments");
        return TypeInferenceUtil.generateSignature(input, name, function)
                .lines()
                .map(call -> call + " -> " + result)
                .collect(Collectors.toList());
    }

    private static Optional<DataType> fixedType(TypeStrategy output) {
        try {
            return output.inferType(ANY_CALL);
        } catch (UnsupportedOperationException lookedAtTheCall) {
            return Optional.empty();
        }
    }

    /** Flink keeps each overload's result here, and has no accessor for it. */
    private static Map<?, ?> overloads(TypeStrategy mapping) {
        try {
            Field overloads = MappingTypeStrategy.class.getDeclaredField("mappings");
            overloads.setAccessible(true);
            return (Map<?, ?>) overloads.get(mapping);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("udfkit cannot read overloads in this version of Flink.", e);
        }
    }
}
