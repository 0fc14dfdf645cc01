package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that other functions of a jar make, for one that may read them, as with a sketch or a
 * bitmap.
 */
final class SiblingSamples {
    private static final int MAKERS = 12;
    private static final int SAMPLES_OF_A_MAKER = 4;

    final List<@Nullable Object> samples = new ArrayList<>();
    final List<String> makers = new ArrayList<>();

    /** Those nearest by name are asked first. */
    SiblingSamples(Class<?> reader, List<String> siblings, CommandOptions command) {
        siblings.stream()
                .filter(name -> !name.equals(reader.getName()))
                .sorted(
                        Comparator.comparing(
                                name -> -StringUtils.indexOfDifference(name, reader.getName())))
                .flatMap(name -> load(name, reader.getClassLoader()).stream())
                .limit(MAKERS)
                .forEach(maker -> ask(maker, command));
    }

    /** The arguments that are bytes in some overload. */
    static List<Integer> positionsOfBytes(Class<?> function) {
        int skipped =
                FunctionKind.of(function).aggregates()
                                || AsyncScalarFunction.class.isAssignableFrom(function)
                        ? 1
                        : 0;
        Map<Integer, Boolean> isBytes = new TreeMap<>();
        for (Method method : function.getMethods()) {
            for (int i = skipped;
                    Set.of("eval", "accumulate").contains(method.getName())
                            && i < method.getParameterCount();
                    i++) {
                isBytes.merge(
                        i - skipped,
                        method.getParameterTypes()[i] == byte[].class,
                        Boolean::logicalOr);
            }
        }
        isBytes.values().removeIf(bytes -> !bytes);
        return List.copyOf(isBytes.keySet());
    }

    private void ask(Class<?> maker, CommandOptions command) {
        FunctionKind kind = FunctionKind.of(maker);
        List<byte[]> made =
                FunctionCheck.bytesMadeBy(
                        Definition.of(kind, maker), command.asOptions(kind), SAMPLES_OF_A_MAKER);
        if (samples.addAll(made)) {
            makers.add(maker.getSimpleName());
        }
    }

    private static Optional<Class<?>> load(String name, ClassLoader loader) {
        try {
            Class<?> sibling = Class.forName(name, false, loader);
            boolean makesBytes =
                    Arrays.stream(sibling.getMethods())
                            .anyMatch(
                                    method ->
                                            Set.of("eval", "getValue").contains(method.getName())
                                                    && method.getReturnType() == byte[].class);
            return Optional.<Class<?>>of(sibling)
                    .filter(type -> makesBytes && !Definition.needsArguments(type))
                    .filter(
                            type ->
                                    FunctionCode.of(type).effects().whyNotToRunUnasked().isEmpty()
                                            && FunctionCode.of(type).effects().exit().isEmpty());
        } catch (ClassNotFoundException | LinkageError itsOwnCheckSaysSo) {
            return Optional.empty();
        }
    }
}
