package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.AccumulateMethods;
import java.lang.reflect.Method;
import org.apache.flink.table.api.ValidationException;

/**
 * Refuses an {@code accumulate} that has no {@code retract} of its own. The inherited one is erased
 * to {@code Object}s, so Flink would give it the rows of every overload. The checker has the same
 * rule, as RetractMismatch.
 */
final class ExtraOverloads {
    private ExtraOverloads() {}

    static void refuse(Class<?> function) {
        if (!Retractable.class.isAssignableFrom(function)
                && !BinaryRetractable.class.isAssignableFrom(function)) {
            return;
        }
        for (Method accumulate : AccumulateMethods.of(function)) {
            try {
                Method unused = function.getMethod("retract", accumulate.getParameterTypes());
            } catch (NoSuchMethodException e) {
                throw new ValidationException(
                        String.format(
                                "%s could not retract a row: the inherited retract undoes add, and not %s."
                                        + " Write a public retract with the same parameters, or remove the overload."
                                        + " See docs/findings.md#retractmismatch in udfkit.",
                                function.getName(), AccumulateMethods.describe(accumulate)));
            }
        }
    }
}
