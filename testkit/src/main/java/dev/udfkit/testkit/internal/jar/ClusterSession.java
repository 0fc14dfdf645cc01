package dev.udfkit.testkit.internal.jar;

import static dev.udfkit.testkit.internal.jar.FunctionScript.identifier;
import static dev.udfkit.testkit.internal.jar.FunctionScript.literal;

import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.UnresolvedCallExpression;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.objenesis.ObjenesisHelper;

/**
 * A SQL session that sees a cluster's classes and the jars that its statements add, and no more.
 */
final class ClusterSession {
    private final TableEnvironmentInternal tables;

    ClusterSession(ClusterClassLoader cluster) {
        tables =
                (TableEnvironmentInternal)
                        TableEnvironment.create(
                                EnvironmentSettings.newInstance().withClassLoader(cluster).build());
    }

    void execute(String statement) {
        tables.executeSql(statement);
    }

    void loadModule(Jar jar, String name) {
        execute("ADD JAR " + literal(jar.path().toString()));
        execute("LOAD MODULE " + identifier(name));
    }

    /**
     * Does what Flink puts off until the first query: finds the name, loads and creates the class,
     * serializes the function and infers its types.
     */
    void prepare(NamedFunction function) {
        Expression call =
                tables.getOperationTreeBuilder()
                        .getResolverBuilder()
                        .build()
                        .resolveExpanding(List.of(Expressions.call(identifier(function.name))))
                        .get(0);
        FunctionDefinition found = ((UnresolvedCallExpression) call).getFunctionDefinition();
        if (!(found instanceof UserDefinedFunction)) {
            throw new ValidationException("The name calls Flink's built-in function instead.");
        }
        if (!found.getClass().getName().equals(function.className)) {
            throw new ValidationException(
                    "The name calls " + found.getClass().getName() + " instead.");
        }
        prepare((UserDefinedFunction) found);
    }

    /** The same for a class. One that needs arguments is checked as far as it can be without. */
    void prepare(Class<?> type) throws ReflectiveOperationException {
        Class<? extends UserDefinedFunction> function = type.asSubclass(UserDefinedFunction.class);
        if (LookupFunction.class.isAssignableFrom(type)
                || AsyncLookupFunction.class.isAssignableFrom(type)
                || LegacyTypes.areDeclaredBy(type)) {
            return;
        }
        if (Stream.of(type.getConstructors()).anyMatch(each -> each.getParameterCount() == 0)) {
            prepare(UserDefinedFunctionHelper.instantiateFunction(function));
        } else if (LegacyTypes.isFlinks(
                type.getMethod("getTypeInference", DataTypeFactory.class))) {
            // Flink's own inference reads nothing but the class.
            prepare(ObjenesisHelper.newInstance(function));
        }
    }

    private void prepare(UserDefinedFunction function) {
        UserDefinedFunctionHelper.prepareInstance(tables.getConfig(), function);
        function.getTypeInference(tables.getCatalogManager().getDataTypeFactory());
    }
}
