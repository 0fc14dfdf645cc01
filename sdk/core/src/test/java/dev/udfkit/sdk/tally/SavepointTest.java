package dev.udfkit.sdk.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.sdk.SketchAccumulator;
import dev.udfkit.sdk.SketchAggregate;
import dev.udfkit.sdk.ordered.LiveQuery;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every release must restore the savepoints under {@code savepoints/}, so never replace one. For a
 * new format version, add what {@link #restoresWhatItWrites} leaves in {@code target/savepoint},
 * written on the oldest supported Flink.
 */
class SavepointTest {
    private static final String COLUMNS = "ListedTally(v, 'counted'), Numbers(v), Distincts(v)";

    /** Its row leaves a NaN, a sum beyond all doubles and one beyond a long in the savepoint. */
    private static final long WILD = 666;

    private static final long DEBT = 5_000;

    /** Every kind of tally that the first column lacks. */
    public static class Numbers extends TallyAggregate<List<Long>> {
        private final Count rows = declare().count("rows");
        private final LongSum whole = declare().longSum("whole");
        private final DecimalSum cents = declare().decimalSum("cents");
        private final DoubleSum halves = declare().doubleSum("halves");
        private final Moments moments = declare().moments("moments");
        private final Comoments line = declare().comoments("line");
        private final OrderedPairs<Long, String> pairs =
                declare().orderedPairs("pairs", Long.class, String.class);

        public void accumulate(Tallies group, Long value) {
            if (value < LiveQuery.FIRST_PROBE) {
                rows.add(group);
                whole.addProduct(group, value, value == WILD ? Long.MAX_VALUE : 1);
                cents.add(group, BigDecimal.valueOf(value, 2));
                halves.addProduct(group, value, value == WILD ? Double.MAX_VALUE : 0.5);
                moments.add(group, value == WILD ? Double.NaN : value);
                line.add(group, value, 3.0 * value + 1);
                pairs.add(group, -value, value.toString());
            }
        }

        @Override
        protected List<Long> getValue(Tallies group) {
            return List.of(
                    rows.get(group),
                    (long) whole.getExact(group).intValue(),
                    cents.get(group).movePointRight(2).longValueExact(),
                    (long) (2 * halves.get(group)),
                    Objects.requireNonNullElse(moments.populationVariance(group), 0.0).longValue(),
                    Objects.requireNonNullElse(line.slope(group), 0.0).longValue(),
                    pairs.get(group)
                            .ascending()
                            .limit(1)
                            .mapToLong(pair -> Long.parseLong(pair.getValue()))
                            .sum());
        }
    }

    public static class MoreNumbers extends Numbers {
        final Count added = declare().count("added");
    }

    /** A sketch cannot retract, and the query must: this one counts what has ever come. */
    public static class Distincts extends SketchAggregate<BitSet, List<Long>> {
        public void accumulate(SketchAccumulator group, Long value) {
            sketch(group).set(value < LiveQuery.FIRST_PROBE ? value.intValue() : 0);
        }

        public void retract(SketchAccumulator group, Long value) {}

        @Override
        protected BitSet newSketch() {
            return new BitSet();
        }

        @Override
        protected byte[] toBytes(BitSet sketch) {
            return sketch.toByteArray();
        }

        @Override
        protected BitSet fromBytes(byte[] bytes) {
            return BitSet.valueOf(bytes);
        }

        @Override
        protected BitSet union(BitSet sketch, BitSet other) {
            sketch.or(other);
            return sketch;
        }

        @Override
        protected List<Long> compute(BitSet sketch) {
            return List.of((long) sketch.cardinality());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void restoresVersion1(String backend) throws Exception {
        checkRestored(version1(), backend);
    }

    @Test
    void aNewTallyFailsTheJobByName() throws Exception {
        try (LiveQuery query = restored(version1(), "hashmap", MoreNumbers.class)) {
            assertThatThrownBy(query::results).hasStackTraceContaining("the tally 'added' is new");
        }
    }

    @Test
    void restoresWhatItWrites() throws Exception {
        Path savepoint;
        try (LiveQuery query =
                start(
                        Map.of("execution.checkpointing.data-inline-threshold", "1000 kb"),
                        Numbers.class)) {
            query.insert(LongStream.range(0, 800).toArray()).insert(7, 7).delete(DEBT).results();
            savepoint = query.savepoint(Path.of("target/savepoint/tallies").toAbsolutePath());
        }
        checkRestored(savepoint, "hashmap");
    }

    private static void checkRestored(Path savepoint, String backend) throws Exception {
        List<Long> values =
                LongStream.concat(
                                LongStream.range(0, 800).filter(v -> v != WILD),
                                LongStream.of(7, 900))
                        .sorted()
                        .boxed()
                        .toList();
        long n = values.size();
        long sum = values.stream().mapToLong(v -> v).sum();
        long variance = (n * values.stream().mapToLong(v -> v * v).sum() - sum * sum) / (n * n);

        try (LiveQuery query = restored(savepoint, backend, Numbers.class)) {
            assertThat(query.delete(7, WILD).insert(900, DEBT).results())
                    .containsExactly(
                            values, List.of(n, sum, sum, sum, variance, 3L, 900L), List.of(802L));
        }
    }

    private Path version1() throws Exception {
        return Path.of(getClass().getResource("/savepoints/tallies-1/_metadata").toURI())
                .getParent();
    }

    private static LiveQuery restored(
            Path savepoint, String backend, Class<? extends Numbers> numbers) throws Exception {
        return start(
                Map.of(
                        "state.backend.type",
                        backend,
                        "execution.state-recovery.path",
                        savepoint.toUri().toString(),
                        "execution.state-recovery.ignore-unclaimed-state",
                        "true"),
                numbers);
    }

    private static LiveQuery start(Map<String, String> options, Class<? extends Numbers> numbers)
            throws Exception {
        return new LiveQuery(
                COLUMNS, options, Map.of("Numbers", numbers, "Distincts", Distincts.class));
    }
}
