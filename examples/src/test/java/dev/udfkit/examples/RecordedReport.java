package dev.udfkit.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.examples.runner.Report;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.Row;

/** Keeps each changelog under the text that came before it. */
public class RecordedReport implements Report {
    private final Map<String, List<String>> changelogs = new LinkedHashMap<>();
    private String lastText = "";

    /** Runs an example as {@code examples/run} does. */
    public static RecordedReport of(String example, String... arguments) throws Exception {
        RecordedReport report = new RecordedReport();
        Main.run(example, List.of(arguments), report);
        return report;
    }

    @Override
    public void text(String text) {
        lastText = text.strip();
    }

    @Override
    public void changelog(List<String> columns, Iterator<Row> rows) {
        List<String> changes = new ArrayList<>();
        rows.forEachRemaining(row -> changes.add(row.toString()));
        changelogs.put(lastText, changes);
    }

    /** The changelog of the one query whose comment starts so. */
    public List<String> after(String comment) {
        List<String> queries =
                changelogs.keySet().stream().filter(q -> q.startsWith("-- " + comment)).toList();
        assertThat(queries).as("queries that start with '%s'", comment).hasSize(1);
        return changelogs.get(queries.get(0));
    }
}
