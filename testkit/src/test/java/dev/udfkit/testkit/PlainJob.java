package dev.udfkit.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;

/** A job on Flink alone, with nothing of the testkit. Its table t has the numbers n from 1 on. */
final class PlainJob {
    private final TableEnvironment tables;

    PlainJob(int subtasks, int rows, int rowsPerSecond) {
        tables =
                TableEnvironment.create(
                        Configuration.fromMap(
                                Map.of(
                                        "parallelism.default", String.valueOf(subtasks),
                                        "table.local-time-zone", "UTC",
                                        "rest.bind-address", "127.0.0.1",
                                        "jobmanager.bind-host", "127.0.0.1",
                                        "taskmanager.bind-host", "127.0.0.1")));
        tables.executeSql(
                String.format(
                        Locale.ROOT,
                        "CREATE TABLE t (n INT NOT NULL) WITH ('connector' = 'datagen', 'rows-per-second' = '%d', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '%d')",
                        rowsPerSecond,
                        rows));
    }

    /** Names the function f. */
    PlainJob with(Class<? extends UserDefinedFunction> function) {
        tables.createTemporarySystemFunction("f", function);
        return this;
    }

    PlainJob with(String className, Path jar) {
        tables.executeSql(
                "CREATE TEMPORARY SYSTEM FUNCTION f AS '"
                        + className
                        + "' USING JAR '"
                        + jar.toUri()
                        + "'");
        return this;
    }

    List<Row> run(String query) {
        return CollectionUtil.iteratorToList(tables.executeSql(query).collect());
    }
}
