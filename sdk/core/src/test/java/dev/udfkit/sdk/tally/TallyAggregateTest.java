package dev.udfkit.sdk.tally;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.udfkit.sdk.DataStreamAggregate;
import dev.udfkit.sdk.Flink;
import dev.udfkit.testkit.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TallyAggregateTest {
    private final Probe probe = new Probe();

    public static class Total extends TallyAggregate<Double> {
        private final DoubleSum total = declare().doubleSum("total");

        public void accumulate(Tallies group, @Nullable Double value) {
            total.add(group, value == null ? 0 : value);
        }

        @Override
        protected Double getValue(Tallies group) {
            return total.get(group);
        }
    }

    public static class Commonest extends TallyTableAggregate<Tuple2<String, Long>> {
        private final Frequencies<String> words = declare().frequencies("words", String.class);
        private final Constant<Integer> limit = declare().constant("limit", Integer.class);

        public void accumulate(Tallies group, String word, Integer n) {
            words.add(group, word);
            limit.set(group, n);
        }

        @Override
        protected Stream<Tuple2<String, Long>> compute(Tallies group) {
            return words.byFrequency(group)
                    .limit(Objects.requireNonNullElse(limit.get(group), 0))
                    .map(word -> Tuple2.of(word.getKey(), word.getValue()));
        }
    }

    /** Its result has the type of its argument, whichever that is. */
    public static class AnyMode extends TallyAggregate<Object> {
        private final Frequencies<Object> values = declare().frequencies("values", Object.class);

        public void accumulate(Tallies group, Object value) {
            values.add(group, value);
        }

        @Override
        protected @Nullable Object getValue(Tallies group) {
            return values.mostFrequent(group);
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .inputTypeStrategy(InputTypeStrategies.sequence(InputTypeStrategies.ANY))
                    .accumulatorTypeStrategy(TypeStrategies.explicit(accumulatorType(types)))
                    .outputTypeStrategy(TypeStrategies.forceNullable(TypeStrategies.argument(0)))
                    .build();
        }
    }

    @Test
    void aTableAggregateRetractsAndMerges() {
        assertThatTableAggregate(Commonest.class)
                .onCluster(Plan.GROUP_BY_UPDATING, Plan.LEGACY_SESSION)
                .given(
                        insert("a", 2),
                        insert("b", 2),
                        insert("b", 2),
                        insert("c", 2),
                        delete("a", 2))
                .emits(row("b", 2), row("c", 1));
        assertThatTableAggregate(Commonest.class)
                .withConstant(1, 2)
                .mustRetract()
                .mustMerge()
                .obeysLaws();
    }

    @Test
    void aFunctionCanInferItsOwnTypes() {
        assertThatAggregate(AnyMode.class)
                .withArgumentTypes("DECIMAL(5, 2)")
                .onCluster(Plan.TWO_PHASE_2)
                .given(insert(1.5), insert(1.5), insert(2.25), insert(2.25), delete(1.5))
                .returns(2.25);
    }

    @Test
    void withoutAViewItServesDataStreamWindows() throws Exception {
        DataStreamAggregate<Long, TallyAccumulator, Double> sum =
                DataStreamAggregate.calling(
                        new Total(), (f, group, second) -> f.accumulate(group, second / 10.0));

        List<Double> sessions =
                Flink.streams(
                                Map.of(
                                        "pipeline.generic-types",
                                        "false",
                                        "state.backend.type",
                                        "rocksdb"))
                        .fromData(1L, 17L, 9L, 60L)
                        .assignTimestampsAndWatermarks(
                                WatermarkStrategy.<Long>noWatermarks()
                                        .withTimestampAssigner((second, previous) -> second * 1000))
                        .keyBy(second -> 0)
                        .window(EventTimeSessionWindows.withGap(Duration.ofSeconds(10)))
                        .aggregate(sum, sum.accumulatorType(), sum.resultType())
                        .executeAndCollect(10);

        assertThat(sessions).containsExactly(2.7, 6.0);
        assertThatThrownBy(() -> DataStreamAggregate.calling(new AnyMode(), AnyMode::accumulate))
                .hasMessageContaining("has the data view 'pages'");
    }

    @Test
    void withoutAViewItServesAnOverThatIsNotOrderedByTime() throws Exception {
        assumeFalse(
                System.getProperty("flink.version").startsWith("1."), "Only Flink 2 has the plan");
        TableEnvironment tables = Flink.tables(Map.of());
        tables.createTemporarySystemFunction("Total", Total.class);
        tables.executeSql(
                """
                CREATE TABLE numbers (n BIGINT) WITH ('connector' = 'datagen',
                  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '60')
                """);

        List<Row> rows =
                Flink.rows(
                        tables.sqlQuery(
                                "SELECT Total(v) OVER w, SUM(v) OVER w"
                                        + " FROM (SELECT CAST(n AS DOUBLE) AS v, MOD(n * 7, 23) AS o FROM numbers)"
                                        + " WINDOW w AS (ORDER BY o)"));

        assertThat(rows)
                .hasSize(60)
                .allMatch(sums -> Objects.equals(sums.getField(0), sums.getField(1)));
    }

    @Test
    void aCompiledPlanNamesACatalogFunctionByItsIdentifier() {
        TableEnvironment tables = Flink.tables(Map.of());
        tables.createFunction("Total", Total.class);
        tables.executeSql("CREATE TABLE source (v DOUBLE) WITH ('connector' = 'datagen')");
        tables.executeSql("CREATE TABLE sink (v DOUBLE) WITH ('connector' = 'blackhole')");
        Supplier<String> plan =
                () ->
                        tables.compilePlanSql("INSERT INTO sink SELECT Total(v) FROM source")
                                .asJsonString();

        assertThatThrownBy(plan::get).hasStackTraceContaining("table.plan.compile.catalog-objects");
        tables.getConfig().set("table.plan.compile.catalog-objects", "SCHEMA");
        assertThat(plan.get()).containsIgnoringCase("`default_database`.`Total`");
    }

    @Test
    void anArrayThatFlinkHasSeenIsNeverChanged() {
        Total function = new Total();
        TallyAccumulator group = function.createAccumulator();
        function.accumulate(group, 1.0);
        byte[] shared = group.getCells();
        byte[] before = shared.clone();

        function.accumulate(group, 2.0);

        assertThat(shared).isEqualTo(before);
        assertThat(function.getValue(group)).isEqualTo(3.0);
        assertThat(function.getValue(function.createAccumulator())).isZero();
    }

    @Test
    void readingWhileAccumulatingFailsAtTheFirstRow() {
        Count rows = probe.tallies().count("rows");

        assertThatThrownBy(() -> probe.accumulate(probe.createAccumulator(), rows::get))
                .hasMessageStartingWith(
                        "Cannot read the tally 'rows' of dev.udfkit.sdk.tally.Probe")
                .hasMessageContaining("Move the read to getValue");
    }

    @Test
    void addingWhileComputingTheResultFails() {
        Count rows = probe.tallies().count("rows");

        assertThatThrownBy(() -> probe.check(probe.createAccumulator(), rows::add))
                .hasMessageContaining("Cannot add to the tally 'rows'");
    }

    @Test
    void valuesOfASecondTypeFailByName() {
        Ordered<Number> values = probe.tallies().ordered("values", Number.class);
        TallyAccumulator state = probe.createAccumulator();
        probe.accumulate(state, group -> values.add(group, 1L));

        assertThatThrownBy(() -> probe.accumulate(state, group -> values.add(group, 1.5)))
                .hasMessageContaining("'values'")
                .hasMessageContaining("another type");
    }

    @Test
    void aSumIsNotDividedByThatOfAnotherFunction() {
        Probe function = new Probe();
        DoubleSum total = function.tallies().doubleSum("total");
        DoubleSum foreign = new Probe().tallies().doubleSum("weight");
        TallyAccumulator accumulator = function.createAccumulator();

        assertThatThrownBy(
                        () ->
                                function.check(
                                        accumulator,
                                        group ->
                                                assertThat(total.dividedBy(group, foreign))
                                                        .isNull()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("'total'", "'weight'", "another function");
    }

    @Test
    void badDeclarationsAreRefusedAtOnce() {
        Declarations tallies = probe.tallies();
        Count rows = tallies.count("rows");

        assertThatThrownBy(() -> tallies.longSum("rows"))
                .hasMessageContaining("Another tally has that name");
        assertThatThrownBy(() -> tallies.ordered("lists", List.class))
                .hasMessageContaining("cannot hold a java.util.List");
        assertThatThrownBy(() -> tallies.count("x".repeat(256))).hasMessageContaining("Shorten");
        assertThatThrownBy(
                        () ->
                                IntStream.range(0, 250)
                                        .forEach(i -> tallies.count("%0255d".formatted(i))))
                .hasMessageContaining("can have 250 tallies");
        probe.check(probe.createAccumulator(), group -> assertThat(rows.get(group)).isZero());
        assertThatThrownBy(() -> tallies.count("late")).hasMessageContaining("already in use");
    }
}
