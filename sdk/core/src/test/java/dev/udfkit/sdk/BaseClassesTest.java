package dev.udfkit.sdk;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;

class BaseClassesTest {
    private static final String ROWS =
            "(VALUES (CAST(10 AS BIGINT), 1), (20, 2), (30, CAST(NULL AS INT)),"
                    + " (CAST(NULL AS BIGINT), 4)) AS t(v, w)";
    private static final String AGGREGATES =
            "SELECT Summed(v), CountNulls(v), WeightedSum(v, w) FROM ";

    @Test
    void scalarsGiveNullForNullUnlessTheyReceiveIt() throws Exception {
        Table query =
                withFunctions(Flink.tables(Map.of()))
                        .sqlQuery("SELECT Doubled(v), OrZero(v), Cents(v, w) FROM " + ROWS);

        assertThat(Flink.rows(query))
                .containsExactlyInAnyOrder(
                        Row.of(20L, 10L, new BigDecimal("10.01")),
                        Row.of(40L, 20L, new BigDecimal("20.02")),
                        Row.of(60L, 30L, null),
                        Row.of(null, 0L, null));
    }

    @Test
    void tableFunctionsGiveNoRowForNull() throws Exception {
        Table query =
                withFunctions(Flink.tables(Map.of()))
                        .sqlQuery(
                                """
                                SELECT n FROM %1$s, LATERAL TABLE(Neighbours(v)) AS f(n) UNION ALL
                                SELECT n FROM %1$s, LATERAL TABLE(Repeated(v, w)) AS f(n)
                                """
                                        .formatted(ROWS));

        assertThat(Flink.rows(query))
                .extracting(row -> row.getField(0))
                .containsExactlyInAnyOrder(9L, 11L, 19L, 21L, 29L, 31L, 10L, 20L, 20L);
    }

    @Test
    void aggregatesRetractAndMergeInTwoPhases() throws Exception {
        Table query =
                withChangelog(
                                Map.of(
                                        "table.exec.mini-batch.enabled", "true",
                                        "table.exec.mini-batch.size", "2",
                                        "table.exec.mini-batch.allow-latency", "1 h"))
                        .sqlQuery(AGGREGATES + "changes");

        assertThat(query.explain()).contains("LocalGroupAggregate", "_RETRACT");
        assertThat(Flink.rows(query)).containsExactly(Row.of(40L, 1L, 100L));
    }

    @Test
    void aggregatesMergeInBatch() throws Exception {
        Table query =
                withFunctions(
                                Flink.tables(
                                        Map.of(
                                                "execution.runtime-mode", "BATCH",
                                                "table.optimizer.agg-phase-strategy", "TWO_PHASE")))
                        .sqlQuery(AGGREGATES + ROWS);

        assertThat(Flink.rows(query)).containsExactly(Row.of(60L, 1L, 50L));
    }

    @Test
    void tableAggregatesRetractAndSkipNulls() throws Exception {
        Table changes = withChangelog(Map.of()).from("changes");
        Table unary = changes.flatAggregate(call("SignedSums", $("v"))).select($("f0"));
        Table binary =
                changes.flatAggregate(call("WeightedSumRow", $("v"), $("w"))).select($("f0"));

        assertThat(Flink.rows(unary.unionAll(binary)))
                .containsExactlyInAnyOrder(Row.of(40L), Row.of(-40L), Row.of(100L));
    }

    public static class Unreadable extends UnaryScalar<String, String> {
        @Override
        protected String apply(String name) throws IOException {
            throw new IOException("no " + name);
        }
    }

    /** Compiles only while eval declares no exception, as a watermark in a source requires. */
    @Test
    void aScalarPassesOnACheckedExceptionWithoutDeclaringIt() {
        assertThat(new Functions.Doubled().eval(1L)).isEqualTo(2L);
        assertThat(new Functions.Cents().eval(1L, 5)).isEqualTo("1.05");
        assertThatThrownBy(() -> new Unreadable().eval("file"))
                .hasMessage("Unreadable failed: java.io.IOException: no file")
                .hasCauseInstanceOf(IOException.class);
    }

    @SuppressWarnings("udfkit") // The fault under test.
    public static class HintedHook extends UnaryScalar<LocalDateTime, Integer> {
        @Override
        protected Integer apply(@DataTypeHint("TIMESTAMP(3)") LocalDateTime time) {
            return time.getYear();
        }
    }

    @Test
    void refusesAHintThatFlinkWouldIgnore() {
        assertThatThrownBy(HintedHook::new)
                .hasMessageContainingAll("HintedHook.apply", "Move it to the class");
    }

    private static StreamTableEnvironment withChangelog(Map<String, String> options) {
        StreamExecutionEnvironment streams = Flink.streams(options);
        StreamTableEnvironment tables = withFunctions(StreamTableEnvironment.create(streams));
        tables.createTemporaryView(
                "changes",
                tables.fromChangelogStream(
                        streams.fromData(
                                Types.ROW_NAMED(new String[] {"v", "w"}, Types.LONG, Types.INT),
                                Row.of(10L, 1),
                                Row.of(20L, 2),
                                Row.of(null, 7),
                                Row.of(null, 8),
                                Row.of(5L, null),
                                Row.of(30L, 3),
                                Row.ofKind(RowKind.DELETE, 20L, 2),
                                Row.ofKind(RowKind.DELETE, null, 7),
                                Row.ofKind(RowKind.DELETE, 5L, null))));
        return tables;
    }

    private static StreamTableEnvironment withFunctions(StreamTableEnvironment tables) {
        for (Class<?> type : Functions.class.getClasses()) {
            if (UserDefinedFunction.class.isAssignableFrom(type)) {
                tables.createTemporarySystemFunction(
                        type.getSimpleName(), type.asSubclass(UserDefinedFunction.class));
            }
        }
        return tables;
    }
}
