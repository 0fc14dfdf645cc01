package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.AbstractDataType;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/** A lookup function is a table function on internal data, with types that the test names. */
public final class Lookup {
    /** The lines that a test needs. */
    public static final String SETTINGS =
            ".withKeyTypes(\"INT\").withRowTypes(\"INT\", \"STRING\")";

    private Lookup() {}

    public static boolean isOne(Class<?> function) {
        return LookupFunction.class.isAssignableFrom(function)
                || AsyncLookupFunction.class.isAssignableFrom(function);
    }

    /** Empty unless the test has taken the function for a lookup function. */
    static Optional<Signature> signature(String function, Options options, TypeFactory types) {
        if (options.find(Options.LOOKUP_ROW).isEmpty()) {
            return Optional.empty();
        }
        List<AbstractDataType<?>> key = options.find(Options.ARGUMENT_TYPES).orElse(List.of());
        List<AbstractDataType<?>> row = options.get(Options.LOOKUP_ROW);
        if (key.isEmpty() || row.isEmpty()) {
            throw new IllegalArgumentException(
                    function
                            + " gets its types from its connector. Name those of its key and of its rows, as in:\n\n  "
                            + SETTINGS);
        } else if (options.find(Options.PLANS).isPresent()) {
            throw new IllegalArgumentException(
                    "Only a connector can put " + function + " into a job, so drop onCluster().");
        }
        Function<DataType, ConvertedType> internal =
                type ->
                        new ConvertedType(
                                DataTypeUtils.toInternalDataType(type), types.getClassLoader());
        try {
            return Optional.of(
                    new Signature(
                            key.stream()
                                    .map(
                                            type ->
                                                    internal.apply(
                                                            types.createDataType(type).notNull()))
                                    .collect(toList()),
                            internal.apply(
                                    DataTypes.ROW(
                                            row.stream()
                                                    .map(types::createDataType)
                                                    .toArray(DataType[]::new))),
                            null,
                            Map.of()));
        } catch (ValidationException e) {
            throw new IllegalArgumentException(
                    "A type of the key or the rows of "
                            + function
                            + " is not valid: "
                            + e.getMessage(),
                    e);
        }
    }
}
