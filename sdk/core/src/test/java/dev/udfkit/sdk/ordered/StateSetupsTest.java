package dev.udfkit.sdk.ordered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.sdk.Flink;
import dev.udfkit.sdk.ordered.StateSetup.Wrapper;
import dev.udfkit.sdk.tally.Ordered;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds running queries to the manual's promises about retractions and the TTL. {@code
 * -Dudfkit.allSetups} runs every backend behind every wrapper, and tallies too.
 */
@ParameterizedClass
@MethodSource("setups")
class StateSetupsTest {
    private static final String LISTED = "Listed(v)";
    private static final long[] OLD = LongStream.range(0, 5_000).map(i -> 2 * i).toArray();
    private static final long[] YOUNG = LongStream.range(20_000, 20_600).toArray();

    @Parameter(0)
    StateSetup setup;

    @Parameter(1)
    String column;

    @TempDir Path directory;

    public static class Size extends OrderedAggregate<Long, Long> {
        @Override
        protected Long compute(OrderedValues<Long> values) {
            return values.size();
        }
    }

    public static class SizeOfSecond extends TallyAggregate<Long> {
        private final Ordered<Long> first = declare().ordered("first", Long.class);
        private final Ordered<Long> second = declare().ordered("second", Long.class);

        public void accumulate(Tallies group, Long value) {
            first.add(group, value / 2);
            second.add(group, value);
        }

        @Override
        protected Long getValue(Tallies group) {
            return second.get(group).size();
        }
    }

    static Stream<Arguments> setups() {
        StateSetup heap = new StateSetup("hashmap", Wrapper.LATENCY_TRACKING);
        if (!Boolean.getBoolean("udfkit.allSetups")) {
            return Stream.of(arguments(heap, LISTED));
        }
        return Stream.concat(
                StateSetup.all().map(setup -> arguments(setup, LISTED)),
                Stream.of(
                        arguments(heap, "ListedTally(v, 'counted')"),
                        arguments(
                                new StateSetup("rocksdb", Wrapper.NONE),
                                "ListedTally(v, 'ordered')")));
    }

    @BeforeEach
    void resetClock() {
        ClockedBackend.MILLIS.set(0);
    }

    @Test
    void withoutATtlAnEarlyRetractionCancelsItsValue() throws Exception {
        try (LiveQuery query = start(setup.options())) {
            assertThat(values(query.insert(1, 2, 3).delete(500).insert(500)))
                    .containsExactly(1L, 2L, 3L);
            assertThat(values(query.insert(YOUNG).delete(501).insert(501)))
                    .hasSize(3 + YOUNG.length)
                    .doesNotContain(501L);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTtlKeepsEveryYoungerValue(boolean twoPhases) throws Exception {
        Map<String, String> options = withTtl();
        options.put("table.exec.mini-batch.enabled", "" + twoPhases);
        options.put("table.exec.mini-batch.size", "1000");
        options.put("table.exec.mini-batch.allow-latency", "50 ms");

        try (LiveQuery query = start(options)) {
            assertThat(values(query.insert(OLD))).hasSize(OLD.length);
            letTheOldValuesExpire(query);
            checkYoungValues(query);

            // Now the accumulator has gone too, and nothing shows that 100 was ever there.
            ClockedBackend.MILLIS.set(60_000);
            query.insert(1, 2, 3).results();
            query.delete(100).results();
            assertThat(values(query.insert(100))).containsExactly(1L, 2L, 3L, 100L);
        }
    }

    @Test
    void aTtlCanBeSwitchedOnAtARestore() throws Exception {
        assumeTrue(setup.canSwitchTtl());
        Map<String, String> after = withTtl();
        try (LiveQuery query = start(setup.options())) {
            query.insert(OLD).results();
            restoreFrom(query, after);
        }

        try (LiveQuery query = start(after)) {
            assertThat(values(query)).hasSize(OLD.length);
            letTheOldValuesExpire(query);
            checkYoungValues(query);
        }
    }

    @Test
    void aTtlCanBeSwitchedOffAtARestore() throws Exception {
        assumeTrue(setup.canSwitchTtl());
        Map<String, String> after = setup.options();
        try (LiveQuery query = start(withTtl())) {
            query.insert(OLD).results();
            letTheOldValuesExpire(query);
            // Flink deletes the expired pages that this reads, while the root still names them.
            query.results();
            restoreFrom(query, after);
        }

        try (LiveQuery query = start(after)) {
            checkYoungValues(query);
        }
    }

    @Test
    void aSmallGroupRemembersThatItHadATtl() throws Exception {
        assumeTrue(setup.canSwitchTtl());
        Map<String, String> after = setup.options();
        try (LiveQuery query = start(withTtl())) {
            query.insert(500).results();
            ClockedBackend.MILLIS.set(60_000);
            query.insert(1, 2, 3).results();
            restoreFrom(query, after);
        }

        try (LiveQuery query = start(after)) {
            assertThat(values(query.delete(500).insert(500))).containsExactly(1L, 2L, 3L, 500L);
        }
    }

    @Test
    void anOverThatIsNotOrderedByTimeIsRightOrFails() throws Exception {
        assumeTrue(StateSetup.FLINK_2, "Flink 1.20 has no such plan");

        assertThat(sizesOver("n / 2", 5))
                .containsExactlyInAnyOrder(
                        Row.of(1L), Row.of(3L), Row.of(3L), Row.of(5L), Row.of(5L));
        assertThatThrownBy(() -> sizesOver("n", 1_000))
                .hasStackTraceContaining("Order it by a time attribute");
    }

    private static void letTheOldValuesExpire(LiveQuery query) throws Exception {
        ClockedBackend.MILLIS.set(6_000);
        query.insert(YOUNG).delete(3_000).insert(3_000).results();
        ClockedBackend.MILLIS.set(12_000);
    }

    private static void checkYoungValues(LiveQuery query) throws Exception {
        assertThat(values(query.delete(100).insert(100, 6_001).delete(8_000, 20_000)))
                .isSorted()
                .containsAll(LongStream.of(YOUNG).skip(1).boxed().toList())
                .containsOnlyOnce(100L, 3_000L, 6_001L)
                .doesNotContain(8_000L, 20_000L)
                .as("expired")
                .doesNotContain(1_500L);
    }

    private Map<String, String> withTtl() {
        Map<String, String> options = setup.options();
        options.put("table.exec.state.ttl", "10 s");
        return options;
    }

    private void restoreFrom(LiveQuery query, Map<String, String> options) throws Exception {
        options.put("execution.state-recovery.path", query.savepoint(directory).toUri().toString());
        options.put("execution.state-recovery.ignore-unclaimed-state", "true");
    }

    private LiveQuery start(Map<String, String> options) throws Exception {
        return new LiveQuery(column, options);
    }

    private static List<Long> values(LiveQuery query) throws Exception {
        return query.results().get(0);
    }

    private List<Row> sizesOver(String order, int rows) throws Exception {
        TableEnvironment tables = Flink.tables(setup.options());
        tables.createTemporarySystemFunction(
                "SizeOf", column.equals(LISTED) ? Size.class : SizeOfSecond.class);
        tables.executeSql(
                """
                CREATE TABLE numbers (n BIGINT) WITH ('connector' = 'datagen',
                  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '%d')
                """
                        .formatted(rows));
        return Flink.rows(
                tables.sqlQuery(
                        "SELECT SizeOf(n) OVER (ORDER BY o) FROM (SELECT n, "
                                + order
                                + " AS o FROM numbers)"));
    }
}
