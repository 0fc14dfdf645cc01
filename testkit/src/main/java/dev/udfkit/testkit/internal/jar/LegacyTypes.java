package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.core.result.Finding;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Flink 1.20's {@code registerFunction} takes a function's types from methods of its own. */
public final class LegacyTypes {
    private static final Pattern METHODS =
            Pattern.compile("get(Result|Accumulator)Type|getParameterTypes");

    private LegacyTypes() {}

    /** Whether the function has such a method, and this Flink would call it. */
    public static boolean areDeclaredBy(Class<?> function) {
        return EnvironmentInformation.getVersion().startsWith("1.") && hasTheirMethods(function);
    }

    /**
     * What a function of Flink 1.x meets if those methods are all that tells its types, and this is
     * Flink 2.
     */
    public static Optional<Finding> onFlink2(FoundFunction function, ClassLoader loader) {
        Class<?> type;
        try {
            type = Class.forName(function.name, false, loader);
            boolean hasNewTypes =
                    type.isAnnotationPresent(FunctionHint.class)
                            || type.isAnnotationPresent(DataTypeHint.class)
                            || Stream.of(type.getMethods())
                                    .anyMatch(
                                            method ->
                                                    !isFlinks(method)
                                                            && (method.getName()
                                                                            .equals(
                                                                                    "getTypeInference")
                                                                    || method.isAnnotationPresent(
                                                                            FunctionHint.class)
                                                                    || method.isAnnotationPresent(
                                                                            DataTypeHint.class)));
            if (EnvironmentInformation.getVersion().startsWith("1.")
                    || !function.isSql
                    || !hasTheirMethods(type)
                    || hasNewTypes) {
                return Optional.empty();
            }
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException forItsOwnCheck) {
            return Optional.empty();
        }
        return Optional.of(
                Finding.difference(
                                Finding.FLINK,
                                type.getSimpleName()
                                        + " declares its types for registerFunction, the old type system. Flink has changed, not the function.",
                                "old type system")
                        .note(
                                "Flink 2 has that method only for scalar functions, and CREATE FUNCTION ignores such types.\nReplace getResultType and its like with @DataTypeHint or getTypeInference."));
    }

    private static boolean hasTheirMethods(Class<?> function) {
        return Stream.of(function.getMethods())
                .anyMatch(
                        method -> METHODS.matcher(method.getName()).matches() && !isFlinks(method));
    }

    static boolean isFlinks(Method method) {
        return method.getDeclaringClass().getPackage() == UserDefinedFunction.class.getPackage();
    }
}
