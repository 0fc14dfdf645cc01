package dev.udfkit.testkit.deploy;

import static dev.udfkit.testkit.deploy.FunctionScript.identifier;
import static dev.udfkit.testkit.deploy.FunctionScript.literal;

import java.util.List;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.UnresolvedCallExpression;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;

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
        UserDefinedFunctionHelper.prepareInstance(tables.getConfig(), (UserDefinedFunction) found);
        found.getTypeInference(tables.getCatalogManager().getDataTypeFactory());
    }
}
