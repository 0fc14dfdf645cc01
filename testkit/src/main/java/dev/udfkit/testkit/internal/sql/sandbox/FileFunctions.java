package dev.udfkit.testkit.internal.sql.sandbox;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogFunctionImpl;
import org.apache.flink.table.catalog.FunctionCatalog;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.AlterCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.DropTempSystemFunctionOperation;
import org.jspecify.annotations.Nullable;

/** Serves a file's functions from the test's class path, or with the test's own of that name. */
final class FileFunctions {
    private final Surroundings test;
    private final ReadableConfig config;
    private final Map<String, String> classNames = new LinkedHashMap<>();

    FileFunctions(Surroundings test, ReadableConfig config) {
        this.test = test;
        this.config = config;
    }

    /** What to execute in place of a definition, if anything. */
    Optional<Operation> withoutJars(Operation operation) {
        if (operation instanceof CreateCatalogFunctionOperation) {
            CreateCatalogFunctionOperation create = (CreateCatalogFunctionOperation) operation;
            ObjectIdentifier id = create.getFunctionIdentifier();
            return Optional.of(
                    new CreateCatalogFunctionOperation(
                            id,
                            local(id.getObjectName(), create.getCatalogFunction()),
                            create.isIgnoreIfExists(),
                            create.isTemporary()));
        } else if (operation instanceof AlterCatalogFunctionOperation) {
            AlterCatalogFunctionOperation alter = (AlterCatalogFunctionOperation) operation;
            ObjectIdentifier id = alter.getFunctionIdentifier();
            return Optional.of(
                    new AlterCatalogFunctionOperation(
                            id,
                            local(id.getObjectName(), alter.getCatalogFunction()),
                            alter.isIfExists(),
                            alter.isTemporary()));
        } else if (operation instanceof CreateTempSystemFunctionOperation) {
            CreateTempSystemFunctionOperation create =
                    (CreateTempSystemFunctionOperation) operation;
            String name = create.getFunctionName();
            return ofTest(name) != null
                    ? Optional.empty()
                    : Optional.of(
                            new CreateTempSystemFunctionOperation(
                                    name,
                                    create.isIgnoreIfExists(),
                                    UserDefinedFunctionHelper.instantiateFunction(
                                            test.classLoader(),
                                            config,
                                            name,
                                            local(name, create.getCatalogFunction()))));
        }
        boolean dropsOneOfTheTests =
                operation instanceof DropTempSystemFunctionOperation
                        && ofTest(((DropTempSystemFunctionOperation) operation).getFunctionName())
                                != null;
        return dropsOneOfTheTests ? Optional.empty() : Optional.of(operation);
    }

    /**
     * The name of the test's function, if this puts the same class into a catalog. From then on
     * calls must find it there, since a compiled plan treats such a function differently.
     */
    Optional<String> movedToCatalog(Operation operation) {
        if (!(operation instanceof CreateCatalogFunctionOperation)) {
            return Optional.empty();
        }
        CreateCatalogFunctionOperation create = (CreateCatalogFunctionOperation) operation;
        String name = create.getFunctionIdentifier().getObjectName();
        Supplier<? extends UserDefinedFunction> own = ofTest(name);
        String className = create.getCatalogFunction().getClassName();
        return own != null
                        && !create.isTemporary()
                        && own.get().getClass().getName().equals(className)
                ? Optional.of(name)
                : Optional.empty();
    }

    Map<String, Class<?>> classes() {
        Map<String, Class<?>> classes = new LinkedHashMap<>();
        classNames.forEach(
                (name, className) -> {
                    try {
                        classes.put(name, Class.forName(className, false, test.classLoader()));
                    } catch (ClassNotFoundException unused) {
                        // Flink looks for a catalog function's class only when a query calls it.
                    }
                });
        test.functions().forEach((name, function) -> classes.put(name, function.get().getClass()));
        return classes;
    }

    private CatalogFunction local(String name, CatalogFunction function) {
        Supplier<? extends UserDefinedFunction> own = ofTest(name);
        if (own != null) {
            return new FunctionCatalog.InlineCatalogFunction(own.get());
        }
        classNames.put(name, function.getClassName());
        return new CatalogFunctionImpl(function.getClassName(), function.getFunctionLanguage());
    }

    private @Nullable Supplier<? extends UserDefinedFunction> ofTest(String name) {
        return test.functions().get(name.toLowerCase(Locale.ROOT));
    }
}
