package dev.udfkit.testkit.internal.jar;

import java.lang.reflect.Method;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Flink 1.20's {@code registerFunction} takes a function's types from methods of its own. */
public final class LegacyTypes {
    private static final Pattern METHODS =
            Pattern.compile("get(Result|Accumulator)Type|getParameterTypes");

    private LegacyTypes() {}

    /** Whether the function has such a method, and this Flink would call it. */
    public static boolean areDeclaredBy(Class<?> function) {
        return EnvironmentInformation.getVersion().startsWith("1.")
                && Stream.of(function.getMethods())
                        .anyMatch(
                                method ->
                                        METHODS.matcher(method.getName()).matches()
                                                && !isFlinks(method));
    }

    static boolean isFlinks(Method method) {
        return method.getDeclaringClass().getPackage() == UserDefinedFunction.class.getPackage();
    }
}
