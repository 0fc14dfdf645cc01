package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.AccumulateMethods;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.CollectionDataType;
import org.apache.flink.table.types.DataType;

/**
 * The {@code accumulate} methods of a function.
 *
 * <p>Flink's generated code picks one of them, and whether to pack its varargs, by static types.
 * The derived {@code retract} gets values alone. Whatever those leave open is refused here, while
 * the query is planned. The checker has the same rules for a class, as AmbiguousRetraction.
 */
final class Overloads {
    private final Class<?> function;
    final List<AccumulateMethod> all;

    private Overloads(Class<?> function, List<AccumulateMethod> all) {
        this.function = function;
        this.all = all;
    }

    static Overloads of(Class<?> function) {
        return new Overloads(
                function,
                AccumulateMethods.of(function).stream()
                        .filter(Overloads::takesTallies)
                        .map(AccumulateMethod::new)
                        .collect(Collectors.toList()));
    }

    /**
     * Whether the only overload takes an {@code Object[]}, and so gets what {@code retract} does.
     */
    boolean mirrorRetract() {
        return all.size() == 1
                && all.get(0).method.getParameterCount() == 2
                && all.get(0).method.getParameterTypes()[1] == Object[].class;
    }

    /** Refuses the class. */
    void refuseAmbiguous() {
        for (int i = 0; i < all.size(); i++) {
            AccumulateMethod overload = all.get(i);
            for (AccumulateMethod other : all.subList(i + 1, all.size())) {
                if (overload.sharesACountWith(other)) {
                    throw refusal(
                            overload
                                    + " and "
                                    + other
                                    + " take the same number of arguments, which is all that retract can tell them by",
                            "Write one accumulate for both, and give it a @FunctionHint for each signature");
                }
            }
            // The sdk's own inference sees each call, and refuses only one that passes an array.
            if (overload.confusesNulls() && infersOwnTypes()) {
                throw refusal(
                        overload
                                + " gets null for a NULL ARRAY and {null} for any other NULL, and retract gets the same for both",
                        "Take all arguments in one Object..., or declare the array without varargs");
            }
        }
    }

    /** Refuses a call with these arguments. */
    void refuseAmbiguous(List<DataType> arguments) {
        if (arguments.isEmpty() || mirrorRetract()) {
            return;
        }
        DataType last = arguments.get(arguments.size() - 1);
        for (AccumulateMethod overload : all) {
            if (last.getLogicalType().isNullable()
                    && overload.spreads(arguments.size(), last.getConversionClass())
                    && overload.confusesNulls()) {
                throw refusal(
                        "this call passes a nullable "
                                + last
                                + " as the varargs of "
                                + overload
                                + ", and retract cannot tell its NULL from a NULL element",
                        "Take all arguments in one Object..., or declare the array without varargs");
            }
        }
        if (arguments.size() == 1 && isArrayOfObjects(last)) {
            throw refusal(
                    "this call passes an Object[], which retract cannot tell from several arguments",
                    "Take the array as a List");
        }
    }

    ValidationException refusal(String reason, String fix) {
        return new ValidationException(
                String.format(
                        "%s could not retract a row: %s. %s. See docs/findings.md#ambiguousretraction in udfkit.",
                        function.getName(), reason, fix));
    }

    private boolean infersOwnTypes() {
        return Arrays.stream(function.getMethods())
                .filter(method -> method.getName().equals("getTypeInference"))
                .anyMatch(method -> !isBaseClass(method.getDeclaringClass()));
    }

    private static boolean isBaseClass(Class<?> type) {
        return type == TallyAggregate.class || type == TallyTableAggregate.class;
    }

    private static boolean isArrayOfObjects(DataType type) {
        return type instanceof CollectionDataType
                && type.getConversionClass().isArray()
                && ((CollectionDataType) type).getElementDataType().getConversionClass()
                        == Object.class;
    }

    private static boolean takesTallies(Method method) {
        return method.getParameterCount() > 0
                && method.getParameterTypes()[0].isAssignableFrom(TallyAccumulator.class);
    }
}
