package dev.udfkit.benchmarks.jobs;

import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Turns the table {@code t(k, v)} into one of a key and a result. */
public interface Query {
    Table on(TableEnvironment tables);

    static Query builtIn(String call) {
        return tables -> tables.sqlQuery("SELECT k, " + call + " FROM t GROUP BY k");
    }

    static Query aggregate(Class<? extends UserDefinedFunction> function) {
        return builtIn("f(v)").with(function);
    }

    /** This query, with {@code f} standing for the function. */
    default Query with(Class<? extends UserDefinedFunction> function) {
        return tables -> {
            tables.createTemporarySystemFunction("f", function);
            return on(tables);
        };
    }
}
