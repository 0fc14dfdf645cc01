package dev.udfkit.testkit;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test a {@link Sql} of its own, as a parameter of the test or of its set-up methods. A
 * test that takes one and runs no query fails.
 */
public final class SqlExtension implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(SqlExtension.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Sql.class;
    }

    @Override
    public Sql resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> testClass = context.getRequiredTestClass();
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        context.getUniqueId(),
                        id ->
                                new Sql(
                                        testClass.getClassLoader(),
                                        testClass.getSimpleName()
                                                + context.getTestMethod()
                                                        .map(test -> "." + test.getName())
                                                        .orElse("")),
                        Sql.class);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Sql sql = context.getStore(NAMESPACE).get(context.getUniqueId(), Sql.class);
        if (sql != null && context.getExecutionException().isEmpty()) {
            sql.finish();
        }
    }
}
