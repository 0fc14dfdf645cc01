package dev.udfkit.testkit.internal.law;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Field;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a function. */
final class Fields {
    private Fields() {}

    /** Those that the user's classes declare. */
    static List<Field> of(Object function) {
        return FieldUtils.getAllFieldsList(function.getClass()).stream()
                .filter(
                        field ->
                                !field.getDeclaringClass()
                                        .getName()
                                        .startsWith("org.apache.flink."))
                .collect(toList());
    }

    static @Nullable Object read(Field field, Object function) {
        try {
            return FieldUtils.readField(field, function, true);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
