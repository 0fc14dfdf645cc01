package dev.udfkit.sdk.ordered;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lets Flink's own backends expire the state of a running query. */
class StateTtlTest {
    @ParameterizedTest
    @CsvSource({"hashmap, false", "rocksdb, false", "hashmap, true", "rocksdb, true"})
    void keepsEveryValueThatIsYoungerThanTheTtl(String backend, boolean twoPhases)
            throws Exception {
        Map<String, String> options = new HashMap<>(ClockedBackend.options(backend));
        options.put("table.exec.state.ttl", "10 s");
        options.put("table.exec.mini-batch.enabled", "" + twoPhases);
        options.put("table.exec.mini-batch.size", "1000");
        options.put("table.exec.mini-batch.allow-latency", "50 ms");
        long[] old = LongStream.range(0, 5_000).map(i -> 2 * i).toArray();
        long[] young = LongStream.range(20_000, 20_600).toArray();

        try (LiveQuery query = new LiveQuery("Listed(v)", options)) {
            ClockedBackend.MILLIS.set(0);
            assertThat(query.insert(old).results().get(0)).hasSize(old.length);

            ClockedBackend.MILLIS.set(6_000);
            query.insert(young).delete(3_000).insert(3_000).results();

            ClockedBackend.MILLIS.set(12_000);
            List<Long> kept =
                    query.delete(100)
                            .insert(100)
                            .insert(6_001)
                            .delete(8_000, 20_000)
                            .results()
                            .get(0);
            assertThat(kept)
                    .isSorted()
                    .containsAll(LongStream.of(young).skip(1).boxed().toList())
                    .containsOnlyOnce(100L, 3_000L, 6_001L)
                    .doesNotContain(8_000L, 20_000L)
                    .as("expired")
                    .doesNotContain(1_500L);

            // Now the accumulator has gone too, and nothing shows that 100 was ever there.
            ClockedBackend.MILLIS.set(60_000);
            query.insert(1, 2, 3).results();
            query.delete(100).results();
            assertThat(query.insert(100).results().get(0)).containsExactly(1L, 2L, 3L, 100L);
        }
    }
}
