package dev.udfkit.sdk.internal;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds a function's {@code accumulate} methods as they were written. {@code getMethods} would also
 * give bridges, some of which repeat an override while others hide an inherited method.
 */
public final class AccumulateMethods {
    private AccumulateMethods() {}

    /** Those that are public and not overridden, in a fixed order. */
    public static List<Method> of(Class<?> function) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> type = function; type != null; type = type.getSuperclass()) {
            methods.addAll(List.of(type.getDeclaredMethods()));
        }
        Arrays.stream(function.getMethods()).filter(Method::isDefault).forEach(methods::add);
        Map<List<Class<?>>, Method> nearest = new HashMap<>();
        for (Method method : methods) {
            if (method.getName().equals("accumulate")
                    && Modifier.isPublic(method.getModifiers())
                    && !method.isBridge()) {
                nearest.putIfAbsent(
                        Arrays.stream(method.getGenericParameterTypes())
                                .map(type -> classOf(type, function))
                                .collect(Collectors.toList()),
                        method);
            }
        }
        return nearest.values().stream()
                .sorted(Comparator.comparing(Method::toString))
                .collect(Collectors.toList());
    }

    /** The name and the parameters, for messages. */
    public static String describe(Method method) {
        String text =
                Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", ", "accumulate(", ")"));
        return method.isVarArgs() ? text.replace("[])", "...)") : text;
    }

    private static Class<?> classOf(Type type, Class<?> function) {
        if (type instanceof Class) {
            return (Class<?>) type;
        }
        if (type instanceof ParameterizedType) {
            return (Class<?>) ((ParameterizedType) type).getRawType();
        }
        if (type instanceof GenericArrayType) {
            Type element = ((GenericArrayType) type).getGenericComponentType();
            return Array.newInstance(classOf(element, function), 0).getClass();
        }
        for (Class<?> heir = function; heir.getSuperclass() != null; heir = heir.getSuperclass()) {
            int position = List.<Type>of(heir.getSuperclass().getTypeParameters()).indexOf(type);
            if (position >= 0 && heir.getGenericSuperclass() instanceof ParameterizedType) {
                ParameterizedType parent = (ParameterizedType) heir.getGenericSuperclass();
                return classOf(parent.getActualTypeArguments()[position], function);
            }
        }
        return classOf(((TypeVariable<?>) type).getBounds()[0], function);
    }
}
