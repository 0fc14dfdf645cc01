package dev.udfkit.sdk.ordered;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
    /** Pages with branches, repeats and a debt, and some keys long enough to nest twice. */
    private static final String COLUMNS =
            "Listed(v), ListedByText(REPEAT('x', CASE WHEN MOD(v, 100) = 1 THEN 1200 ELSE 0 END) || CAST(v AS STRING), v)";

    private static final long DEBT = 5_000;

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void restoresVersion1(String backend) throws Exception {
        checkRestored(
                Path.of(getClass().getResource("/savepoints/version-1/_metadata").toURI())
                        .getParent(),
                backend);
    }

    @Test
    void restoresWhatItWrites() throws Exception {
        Path savepoint;
        try (LiveQuery query =
                new LiveQuery(
                        COLUMNS,
                        Map.of("execution.checkpointing.data-inline-threshold", "1000 kb"))) {
            query.insert(LongStream.range(-100, 800).toArray()).insert(7, 7).delete(DEBT).results();
            savepoint = query.savepoint(Path.of("target/savepoint").toAbsolutePath());
        }
        checkRestored(savepoint, "hashmap");
    }

    private static void checkRestored(Path savepoint, String backend) throws Exception {
        List<Long> expected =
                LongStream.concat(
                                LongStream.range(-100, 800).filter(v -> v != 101),
                                LongStream.of(7, 900))
                        .sorted()
                        .boxed()
                        .toList();
        Map<String, String> options =
                Map.of(
                        "state.backend.type",
                        backend,
                        "execution.state-recovery.path",
                        savepoint.toUri().toString(),
                        "execution.state-recovery.ignore-unclaimed-state",
                        "true");

        try (LiveQuery query = new LiveQuery(COLUMNS, options)) {
            List<List<Long>> results = query.delete(7, 101).insert(900, DEBT).results();

            assertThat(results.get(0)).isEqualTo(expected);
            assertThat(results.get(1))
                    .isEqualTo(
                            expected.stream()
                                    .sorted(Comparator.comparing(SavepointTest::text))
                                    .toList());
        }
    }

    private static String text(long value) {
        return "x".repeat(value % 100 == 1 ? 1200 : 0) + value;
    }
}
