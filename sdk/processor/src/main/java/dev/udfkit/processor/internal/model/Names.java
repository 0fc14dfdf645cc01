package dev.udfkit.processor.internal.model;

import java.util.HashMap;
import java.util.Map;

/** Canonical names of the classes that the rules mention. The checker loads none of Flink's. */
public final class Names {
    public static final String OBJECT = "java.lang.Object";
    public static final String STRING = "java.lang.String";
    public static final String INTEGER = "java.lang.Integer";
    public static final String LONG = "java.lang.Long";
    public static final String ITERABLE = "java.lang.Iterable";
    public static final String BYTES = "byte[]";
    public static final String BIG_DECIMAL = "java.math.BigDecimal";
    public static final String COLLECTION = "java.util.Collection";
    public static final String LIST = "java.util.List";
    public static final String MAP = "java.util.Map";
    public static final String OPTIONAL = "java.util.Optional";
    public static final String FUTURE = "java.util.concurrent.CompletableFuture";
    public static final String SERIALIZABLE = "java.io.Serializable";

    public static final String FUNCTIONS = "org.apache.flink.table.functions.";
    public static final String USER_DEFINED_FUNCTION = FUNCTIONS + "UserDefinedFunction";
    public static final String FUNCTION_CONTEXT = FUNCTIONS + "FunctionContext";
    public static final String CONTEXT = FUNCTIONS + "ProcessTableFunction.Context";
    public static final String COLLECTOR = "org.apache.flink.util.Collector";
    public static final String ROW = "org.apache.flink.types.Row";

    public static final String DATA = "org.apache.flink.table.data.";
    public static final String ROW_DATA = DATA + "RowData";
    public static final String ARRAY_DATA = DATA + "ArrayData";
    public static final String MAP_DATA = DATA + "MapData";

    public static final String DATA_VIEW = "org.apache.flink.table.api.dataview.DataView";
    public static final String LIST_VIEW = "org.apache.flink.table.api.dataview.ListView";
    public static final String MAP_VIEW = "org.apache.flink.table.api.dataview.MapView";

    public static final String HINTS = "org.apache.flink.table.annotation.";
    public static final String DATA_TYPE_HINT = HINTS + "DataTypeHint";
    public static final String ARGUMENT_HINT = HINTS + "ArgumentHint";
    public static final String FUNCTION_HINT = HINTS + "FunctionHint";
    public static final String STATE_HINT = HINTS + "StateHint";

    public static final String SDK = "dev.udfkit.sdk.";
    public static final String SQL_FUNCTION = SDK + "SqlFunction";
    public static final String GENERATED_FROM = SDK + "internal.GeneratedFrom";
    public static final String BAD_RECORDS = SDK + "internal.BadRecords";
    public static final String SDK_METHODS = SDK + "internal.methods.";
    public static final String BASE_CLASS = SDK + "internal.BaseClass";
    public static final String RETRACTABLE = SDK + "Retractable";
    public static final String BINARY_RETRACTABLE = SDK + "BinaryRetractable";
    public static final String TALLY = SDK + "tally.Tally";
    public static final String TALLIES = SDK + "tally.Tallies";
    public static final String TALLY_ACCUMULATOR = SDK + "tally.TallyAccumulator";

    private static final Map<String, String> BOXES =
            Map.of(
                    "boolean",
                    "java.lang.Boolean",
                    "byte",
                    "java.lang.Byte",
                    "short",
                    "java.lang.Short",
                    "char",
                    "java.lang.Character",
                    "int",
                    INTEGER,
                    "long",
                    LONG,
                    "float",
                    "java.lang.Float",
                    "double",
                    "java.lang.Double");

    private static final Map<String, String> PRIMITIVES = new HashMap<>();

    static {
        for (Map.Entry<String, String> box : BOXES.entrySet()) {
            PRIMITIVES.put(box.getValue(), box.getKey());
        }
    }

    private Names() {}

    /** The name without its package and outer classes. */
    public static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    public static boolean isPrimitive(String name) {
        return BOXES.containsKey(name);
    }

    /** The wrapper of a primitive, and any other class unchanged. */
    public static String boxed(String name) {
        return BOXES.getOrDefault(name, name);
    }

    /** The primitive of a wrapper, and any other class unchanged. */
    public static String unboxed(String name) {
        return PRIMITIVES.getOrDefault(name, name);
    }

    /** Whether the class is a value of the JDK that cannot be changed in place. */
    public static boolean isImmutable(String name) {
        return isPrimitive(name)
                || PRIMITIVES.containsKey(name)
                || name.equals(STRING)
                || name.startsWith("java.math.")
                || name.startsWith("java.time.");
    }

    public static boolean isArray(String name) {
        return name.endsWith("[]");
    }

    public static String componentOf(String array) {
        return array.substring(0, array.length() - 2);
    }
}
