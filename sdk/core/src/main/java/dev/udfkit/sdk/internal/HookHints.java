package dev.udfkit.sdk.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.annotation.FunctionHints;
import org.apache.flink.table.api.ValidationException;

/**
 * Refuses a type hint on a hook. Flink never looks there, and would use another type in silence.
 */
public final class HookHints {
    private static final List<String> HOOKS =
            List.of("apply", "parse", "add", "remove", "getValue", "emit", "compute");
    private static final List<Class<? extends Annotation>> HINTS =
            List.of(
                    DataTypeHint.class,
                    ArgumentHint.class,
                    FunctionHint.class,
                    FunctionHints.class);

    private HookHints() {}

    public static void refuse(Class<?> function) {
        for (Class<?> type = function; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (HOOKS.contains(method.getName()) && isHinted(method)) {
                    throw new ValidationException(
                            String.format(
                                    "%s.%s has a type hint, which Flink would ignore. Move it to the class:"
                                            + " @FunctionHint(input = @DataTypeHint(...), output = @DataTypeHint(...))."
                                            + " See docs/base-classes.md#types in udfkit.",
                                    type.getName(), method.getName()));
                }
            }
        }
    }

    private static boolean isHinted(Method method) {
        return Stream.<AnnotatedElement>concat(Stream.of(method), Stream.of(method.getParameters()))
                .anyMatch(element -> HINTS.stream().anyMatch(element::isAnnotationPresent));
    }
}
