package dev.udfkit.sdk;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.ModuleFactory;
import org.apache.flink.table.module.Module;

/**
 * Lets {@code LOAD MODULE} give every {@link SqlFunction} of a jar at once.
 *
 * <p>Put a subclass with a public constructor without parameters in that jar, and name it in {@code
 * META-INF/services/org.apache.flink.table.factories.Factory}, by hand or with {@code
 * AutoService(Factory.class)}.
 */
public abstract class SqlFunctionModuleFactory implements ModuleFactory {
    private final String name;

    /** Takes the name that follows {@code LOAD MODULE}. */
    protected SqlFunctionModuleFactory(String name) {
        this.name = name;
    }

    @Override
    public final String factoryIdentifier() {
        return name;
    }

    @Override
    public final Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public final Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public final Module createModule(Context context) {
        FactoryUtil.createModuleFactoryHelper(this, context).validate();
        return new SqlFunctionModule(SqlFunctionFinder.beside(getClass()));
    }
}
