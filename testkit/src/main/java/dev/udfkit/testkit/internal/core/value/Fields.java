package dev.udfkit.testkit.internal.core.value;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a function or of an accumulator. */
public final class Fields {
    private Fields() {}

    /** Those that the user's classes declare. */
    public static List<Field> of(Object function) {
        return FieldUtils.getAllFieldsList(function.getClass()).stream()
                .filter(
                        field ->
                                !field.getDeclaringClass()
                                        .getName()
                                        .startsWith("org.apache.flink."))
                .collect(toList());
    }

    /** Those of an accumulator that hold a number now, and can be set. */
    public static List<Field> numbersOf(Object accumulator) {
        return FieldUtils.getAllFieldsList(accumulator.getClass()).stream()
                .filter(
                        field ->
                                !Modifier.isStatic(field.getModifiers())
                                        && !Modifier.isFinal(field.getModifiers()))
                .filter(
                        field ->
                                !field.getDeclaringClass().getModule().isNamed()
                                        && read(field, accumulator) instanceof Number)
                .collect(toList());
    }

    public static void write(Field field, Object target, Object value) {
        try {
            FieldUtils.writeField(field, target, value, true);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public static @Nullable Object read(Field field, Object function) {
        try {
            return FieldUtils.readField(field, function, true);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
