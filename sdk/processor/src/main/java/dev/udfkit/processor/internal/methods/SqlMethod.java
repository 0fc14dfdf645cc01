package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.FunctionMethod.OnError;
import dev.udfkit.processor.internal.types.Mapping;
import dev.udfkit.processor.internal.types.Root;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One annotated method, as SQL will see it. */
public final class SqlMethod {
    static final String ERROR_COLUMN = "error";

    /** Unlike "result" and "value", this is no reserved word. */
    private static final String VALUE_COLUMN = "output";

    private final FunctionMethod method;
    private final FlinkBase kind;
    private final List<Parameter> parameters;
    private final Mapping result;

    SqlMethod(FunctionMethod method, FlinkBase kind, List<Parameter> parameters, Mapping result) {
        this.method = method;
        this.kind = kind;
        this.parameters = parameters;
        this.result = result;
    }

    public FunctionMethod method() {
        return method;
    }

    public FlinkBase kind() {
        return kind;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** The parameters of each way to call the method, from the required ones alone to all. */
    public List<List<Parameter>> calls() {
        List<List<Parameter>> calls = new ArrayList<>();
        for (int count = 0; count <= parameters.size(); count++) {
            if (count == parameters.size() || parameters.get(count).isOptional()) {
                calls.add(parameters.subList(0, count));
            }
        }
        return calls;
    }

    /** Whether NULL for a parameter ends the call. Flink ends every async scalar call for it. */
    public boolean skipsNull(Parameter parameter) {
        boolean wantsNull = parameter.isOptional() || parameter.isMarkedNullable();
        return parameter.mapping().sqlType().isNullable()
                && (!wantsNull || kind == FlinkBase.ASYNC_SCALAR);
    }

    /** The value of a scalar function, or one row of a table function. */
    public Mapping result() {
        return result;
    }

    public boolean givesRow() {
        return result.sqlType().root() == Root.ROW;
    }

    /**
     * Whether each value of a table function gets a row around it. A type variable may stand for a
     * row, and Flink would drop a NULL one in silence.
     */
    public boolean wrapsValues() {
        Mapping value = result.shape() == Mapping.Shape.OPTIONAL ? result.parts().get(0) : result;
        return !kind.isScalar()
                && value.shape() == Mapping.Shape.VARIABLE
                && method.onError() != OnError.COLUMN;
    }

    /** The columns that stand before the error column. */
    public List<String> resultColumns() {
        return givesRow() ? result.sqlType().fieldNames() : List.of(VALUE_COLUMN);
    }

    /** The type that the function gives, with its error column if it has one. */
    public SqlType outputType() {
        SqlType type = result.sqlType();
        if (method.onError() != OnError.COLUMN) {
            return wrapsValues() ? SqlType.nullableRow(resultColumns(), List.of(type)) : type;
        }
        List<String> names = new ArrayList<>(resultColumns());
        List<SqlType> columns = new ArrayList<>(givesRow() ? type.children() : List.of(type));
        names.add(ERROR_COLUMN);
        columns.add(SqlType.string());
        return SqlType.nullableRow(names, columns);
    }

    /**
     * The internal class in which Flink must get the output, or null if the default class will do.
     * Flink crashes on a NULL from an async scalar function unless it has nothing to convert.
     */
    public @Nullable String internalOutputClass() {
        Root root = outputType().root();
        return kind == FlinkBase.ASYNC_SCALAR && !root.internalClass().equals(root.defaultClass())
                ? root.internalClass()
                : null;
    }

    public boolean isGeneric() {
        for (Parameter parameter : parameters) {
            if (parameter.mapping().isGeneric()) {
                return true;
            }
        }
        return false;
    }
}
