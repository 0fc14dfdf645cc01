package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.ReflectedMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to call a function: the SQL types, and the method that Flink has matched with them. */
public final class Call {
    private final ReflectedMethod method;
    private final SqlSignature signature;
    private final List<SqlType> state;
    private final SqlType output;

    Call(ReflectedMethod method, SqlSignature signature, List<SqlType> state, SqlType output) {
        this.method = method;
        this.signature = signature;
        this.state = state;
        this.output = output;
    }

    public ReflectedMethod method() {
        return method;
    }

    public SqlSignature signature() {
        return signature;
    }

    /** The accumulator, or the state entries of a process table function. */
    public List<SqlType> state() {
        return state;
    }

    public SqlType output() {
        return output;
    }

    /** The classes of the state entries, in a list that the caller may add to. */
    public List<@Nullable String> stateClasses() {
        List<@Nullable String> classes = new ArrayList<>();
        for (SqlType entry : state) {
            classes.add(entry.javaClass());
        }
        return classes;
    }

    /** The position of the parameter that receives an argument. */
    public int parameterOf(int argument, FlinkBase kind) {
        boolean context =
                kind == FlinkBase.PROCESS_TABLE
                        && method.parameterClasses().indexOf(Names.CONTEXT) == 0;
        return argument + state.size() + (context || kind.isAsync() ? 1 : 0);
    }
}
