package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.runtime.functions.aggregate.CollectAggFunction;
import org.apache.flink.table.runtime.functions.aggregate.MaxWithRetractAggFunction;
import org.apache.flink.table.runtime.functions.aggregate.MinWithRetractAggFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flink's own retractable aggregates, which work on internal data and have their own inference. */
class BuiltInFunctionsTest {
    private static final LogicalType BIGINT = DataTypes.BIGINT().getLogicalType();

    @ParameterizedTest
    @ValueSource(strings = {"BIGINT", "STRING", "DECIMAL(10, 2)", "TIMESTAMP(3)"})
    void maxAndMin(String name) {
        LogicalType type = new TypeFactory(getClass().getClassLoader()).createLogicalType(name);
        assertThatAggregate(() -> new MaxWithRetractAggFunction<>(type))
                .mustRetract()
                .mustMerge()
                .obeysLaws();
        assertThatAggregate(() -> new MinWithRetractAggFunction<>(type))
                .mustRetract()
                .mustMerge()
                .obeysLaws();
    }

    /** Its merge keeps an entry whose count has come to zero. A real query shows that too. */
    @Test
    @ExtendWith(SqlExtension.class)
    void collectBreaksOneLaw(Sql sql) {
        AggregateAssert collect = assertThatAggregate(() -> new CollectAggFunction<>(BIGINT));
        assertThat(failureOf(collect::obeysLaws))
                .hasMessageStartingWith("[RetractionBeforeMerge]")
                .hasMessageContaining("but was: {0=0}");
        collect.ignoring(Law.RETRACTION_BEFORE_MERGE, "a fault in Flink").obeysLaws();

        sql.table("t", "k INT, v BIGINT", insert(1, 7), insert(1, 8), delete(1, 7));
        String query = "SELECT COLLECT(v) FROM t GROUP BY k";
        sql.assertThatQuery(query).hasRows(row(Map.of(8, 1)));
        sql.set("table.exec.mini-batch.enabled", "true")
                .set("table.exec.mini-batch.size", "1")
                .set("table.exec.mini-batch.allow-latency", "1 d");
        sql.assertThatQuery(query).hasRows(row(Map.of(7, 0, 8, 1)));
    }

    @Test
    void percentile() {
        assumeTrue(
                !System.getProperty("flink.version").startsWith("1."),
                "Flink 1.20 has no PERCENTILE");
        assertThatAggregate(BuiltInFunctionsTest::newPercentile)
                .withConstant(1, 0.5)
                .mustRetract()
                .mustMerge()
                .obeysLaws();
    }

    private static AggregateFunction<?, ?> newPercentile() {
        try {
            return Class.forName(
                            "org.apache.flink.table.runtime.functions.aggregate.PercentileAggFunction$SinglePercentileAggFunction")
                    .asSubclass(AggregateFunction.class)
                    .getConstructor(LogicalType.class, LogicalType.class)
                    .newInstance(BIGINT, null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }
}
