package dev.udfkit.sdk;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SketchAggregateTest {
    private static final AtomicInteger CODINGS = new AtomicInteger();

    /** Kryo could not write this class: it would have to open the JDK's concurrent package. */
    static final class Residues {
        final BitSet seen;
        final AtomicInteger unreachable = new AtomicInteger();

        Residues(BitSet seen) {
            this.seen = seen;
        }
    }

    public static class DistinctResidues extends SketchAggregate<Residues, Integer> {
        public void accumulate(SketchAccumulator group, @Nullable Long value) {
            if (value != null) {
                sketch(group).seen.set(Math.floorMod(value, 100));
            }
        }

        @Override
        protected Residues newSketch() {
            return new Residues(new BitSet());
        }

        @Override
        protected byte[] toBytes(Residues sketch) {
            CODINGS.incrementAndGet();
            return sketch.seen.toByteArray();
        }

        @Override
        protected Residues fromBytes(byte[] bytes) {
            CODINGS.incrementAndGet();
            return new Residues(BitSet.valueOf(bytes));
        }

        @Override
        protected Residues union(Residues sketch, Residues other) {
            BitSet both = (BitSet) sketch.seen.clone();
            both.or(other.seen);
            return new Residues(both);
        }

        @Override
        protected Integer compute(Residues sketch) {
            return sketch.seen.cardinality();
        }
    }

    public static class ForgetsInBytes extends DistinctResidues {
        @Override
        protected byte[] toBytes(Residues sketch) {
            return sketch.seen.get(0, 8).toByteArray();
        }
    }

    @Test
    void obeysTheLaws() {
        assertThatAggregate(DistinctResidues.class).mustMerge().obeysLaws();
    }

    @Test
    void theLawsFindALossyEncoding() {
        assertThatThrownBy(() -> assertThatAggregate(ForgetsInBytes.class).obeysLaws())
                .hasMessageContaining("AccumulatorSerialization");
    }

    @Test
    void onlyRocksDbCodesTheSketchForEachRow() throws Exception {
        assertThat(codingsFor1000Rows("hashmap")).isZero();
        assertThat(codingsFor1000Rows("rocksdb")).isBetween(1_000, 2_000);
    }

    private static int codingsFor1000Rows(String backend) throws Exception {
        TableEnvironment tables =
                Flink.tables(
                        Map.of("state.backend.type", backend, "pipeline.generic-types", "false"));
        tables.createTemporarySystemFunction("Residues", DistinctResidues.class);
        tables.executeSql(
                """
                CREATE TABLE numbers (n BIGINT) WITH ('connector' = 'datagen',
                  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '1000')
                """);
        CODINGS.set(0);

        assertThat(Flink.rows(tables.sqlQuery("SELECT Residues(n) FROM numbers")))
                .containsExactly(Row.of(100));
        return CODINGS.get();
    }
}
