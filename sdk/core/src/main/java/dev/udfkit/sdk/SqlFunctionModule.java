package dev.udfkit.sdk;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.module.Module;

/** Offers functions under the names that their annotations give. */
final class SqlFunctionModule implements Module {
    private final Map<String, Class<? extends UserDefinedFunction>> functions =
            new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    SqlFunctionModule(List<Class<? extends UserDefinedFunction>> classes) {
        for (Class<? extends UserDefinedFunction> type : classes) {
            String name = type.getAnnotation(SqlFunction.class).name();
            Class<?> other = functions.put(name, type);
            // The compiler reports this within one build, but a jar can be shaded from several.
            if (other != null) {
                throw new ValidationException(
                        String.format(
                                "%s and %s are both named '%s'. Rename one of them."
                                        + " See docs/findings.md#duplicatename in udfkit.",
                                other.getName(), type.getName(), name));
            }
        }
    }

    @Override
    public Set<String> listFunctions() {
        return Collections.unmodifiableSet(functions.keySet());
    }

    @Override
    public Optional<FunctionDefinition> getFunctionDefinition(String name) {
        return Optional.ofNullable(functions.get(name))
                .map(UserDefinedFunctionHelper::instantiateFunction);
    }
}
