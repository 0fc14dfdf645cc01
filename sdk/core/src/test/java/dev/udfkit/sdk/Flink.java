package dev.udfkit.sdk;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;

/** Plain Flink at parallelism 1, on loopback. */
public final class Flink {
    private Flink() {}

    public static Configuration configuration(Map<String, String> options) {
        Configuration configuration =
                Configuration.fromMap(
                        Map.of(
                                "parallelism.default", "1",
                                "rest.bind-address", "127.0.0.1",
                                "rest.bind-port", "0",
                                "jobmanager.bind-host", "127.0.0.1",
                                "taskmanager.bind-host", "127.0.0.1",
                                "taskmanager.host", "127.0.0.1"));
        options.forEach(configuration::setString);
        return configuration;
    }

    public static StreamExecutionEnvironment streams(Map<String, String> options) {
        return StreamExecutionEnvironment.getExecutionEnvironment(configuration(options));
    }

    public static StreamTableEnvironment tables(Map<String, String> options) {
        return StreamTableEnvironment.create(streams(options));
    }

    /** Runs the query and returns the rows that are left once its changelog is applied. */
    public static List<Row> rows(Table query) throws Exception {
        List<Row> rows = new ArrayList<>();
        CloseableIterator<Row> changelog = query.execute().collect();
        try {
            while (changelog.hasNext()) {
                Row row = changelog.next();
                RowKind kind = row.getKind();
                row.setKind(RowKind.INSERT);
                if (kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER) {
                    rows.add(row);
                } else if (!rows.remove(row)) {
                    throw new AssertionError("Retracted a row that was never emitted: " + row);
                }
            }
        } finally {
            changelog.close();
        }
        return rows;
    }
}
