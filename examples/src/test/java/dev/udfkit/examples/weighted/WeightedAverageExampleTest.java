package dev.udfkit.examples.weighted;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.examples.RecordedReport;
import dev.udfkit.examples.runner.Script;
import dev.udfkit.examples.runner.Session;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

public class WeightedAverageExampleTest {
    private static RecordedReport report;

    @BeforeAll
    static void run() throws Exception {
        report = RecordedReport.of("weighted-average");
    }

    @Test
    void groups() {
        assertThat(String.join(" ", report.after("Inserts only")))
                .isEqualTo("+I[10] -U[10] +U[16] -U[16] +U[23]");
        assertThat(report.after("A delete")).endsWith("-U[23]", "+U[25]");
        assertThat(report.after("Two phases")).endsWith("+U[32]");
        assertThat(report.after("Batch")).containsExactly("+I[23]");
    }

    @Test
    void windows() {
        assertThat(report.after("A bounded OVER"))
                .containsExactly("+I[10, 10]", "+I[20, 16]", "+I[30, 26]");
        assertThat(report.after("HOP"))
                .containsExactly(
                        "+I[2023-12-31T23:58:30, 10]",
                        "+I[2023-12-31T23:59, 16]",
                        "+I[2023-12-31T23:59:30, 23]",
                        "+I[2024-01-01T00:00, 23]",
                        "+I[2024-01-01T00:00:30, 26]",
                        "+I[2024-01-01T00:01, 30]");
        assertThat(report.after("A session that only grows"))
                .containsExactly("+I[2024-01-01T00:00, 2024-01-01T00:00:26, 23]")
                .isEqualTo(report.after("A bridged session"));
    }

    @Test
    void dataStreamWindows() {
        assertThat(report.after("DataStream, WeightedAvg"))
                .containsExactly(
                        "+I[tumbling, [23]]", "+I[sliding, [23, 23]]", "+I[session, [23]]");
        assertThat(report.after("DataStream, AvgTemperature"))
                .containsExactly(
                        "+I[tumbling, [34.666666666666664]]",
                        "+I[sliding, [34.666666666666664, 34.666666666666664]]",
                        "+I[session, [34.666666666666664]]");
    }

    @Test
    void flinkMakesTheCallsThatTheCommentsName() throws Exception {
        RecordedReport calls =
                new RecordedReport() {
                    @Override
                    public void changelog(List<String> columns, Iterator<Row> rows) {
                        rows.forEachRemaining(row -> {});
                        super.changelog(columns, Spy.drain());
                    }
                };
        try (Session session = new Session(calls)) {
            session.run(
                    Script.of("weighted-average")
                            .replacing(WeightedAvg.class.getName(), Spy.class.getName()));
        }

        assertThat(calls.after("Inserts only")).isEmpty();
        assertThat(calls.after("A delete")).containsExactly("+I[retract]");
        assertThat(calls.after("A bounded OVER")).containsExactly("+I[retract]");
        assertThat(calls.after("HOP")).containsExactly("+I[merge]");
        assertThat(calls.after("A session that only grows")).isEmpty();
        assertThat(calls.after("A bridged session")).containsExactly("+I[merge]");
        assertThat(calls.after("Two phases"))
                .containsExactly("+I[merge]", "+I[merge of weight zero]", "+I[retract unseen]");
        assertThat(calls.after("Batch")).containsExactly("+I[merge]");
    }

    /** Notes which kinds of call Flink makes. */
    public static class Spy extends WeightedAvg {
        private static final Set<String> CALLS = new ConcurrentSkipListSet<>();

        static Iterator<Row> drain() {
            List<Row> calls = new ArrayList<>();
            CALLS.forEach(call -> calls.add(Row.of(call)));
            CALLS.clear();
            return calls.iterator();
        }

        @Override
        public void remove(Totals totals, Long value, Integer weight) {
            CALLS.add(totals.weight == 0 ? "retract unseen" : "retract");
            super.remove(totals, value, weight);
        }

        @Override
        public void combine(Totals totals, Totals other) {
            CALLS.add(other.weight == 0 && other.sum != 0 ? "merge of weight zero" : "merge");
            super.combine(totals, other);
        }
    }
}
