package dev.udfkit.sdk.tally;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.sdk.Flink;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * The derived {@code retract} reaches the {@code accumulate} that Flink's generated code called.
 */
class RetractionTest {
    /** Sums a number that tells which overload ran, and with what. */
    public abstract static class Marks extends TallyAggregate<Long> {
        final LongSum marks = declare().longSum("marks");

        @Override
        protected Long getValue(Tallies group) {
            return marks.get(group);
        }
    }

    public static class Overloaded extends Marks {
        public void accumulate(Tallies group) {
            marks.add(group, 1);
        }

        public void accumulate(Tallies group, @Nullable Long value) {
            marks.add(group, value == null ? 10 : 100 * value);
        }

        public void accumulate(Tallies group, @Nullable String value) {
            marks.add(group, value == null ? 10 : 1_000);
        }

        public void accumulate(Tallies group, Long @Nullable [] values) {
            marks.add(group, values == null ? 10 : 10_000L * values.length);
        }

        public void accumulate(Tallies group, int first, double second, LocalDateTime third) {
            marks.add(group, first + (long) second + third.getYear());
        }
    }

    public static class OfArray extends Marks {
        public void accumulate(Tallies group, String @Nullable [] values) {
            marks.add(group, values == null ? 7 : values.length);
        }
    }

    public static class OfAny extends Marks {
        public void accumulate(
                Tallies group, @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object value) {
            marks.add(group, value instanceof Object[] array ? array.length : 100);
        }
    }

    public static class OfSeveral extends Marks {
        public void accumulate(Tallies group, String first, @Nullable Long... rest) {
            marks.add(group, rest.length + Arrays.stream(rest).filter(Objects::isNull).count());
        }
    }

    public static class OfTime extends Marks {
        public void accumulate(Tallies group, LocalTime time) {
            marks.add(group, time.getHour());
        }
    }

    /** In a frame of two rows, the third retracts the first, and the fourth a row of NULLs. */
    @Test
    void everyShapeOfCallIsUndone() throws Exception {
        TableEnvironment tables = Flink.tables(Map.of());
        List.of(Overloaded.class, OfArray.class, OfAny.class, OfSeveral.class, OfTime.class)
                .forEach(type -> tables.createTemporarySystemFunction(type.getSimpleName(), type));
        tables.executeSql(
                """
                CREATE TABLE numbers (n BIGINT, t AS PROCTIME()) WITH ('connector' = 'datagen',
                  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '4')
                """);

        List<Row> rows =
                Flink.rows(
                        tables.sqlQuery(
                                """
                                SELECT Overloaded() OVER w, Overloaded(v) OVER w, Overloaded(s) OVER w,
                                  Overloaded(vs) OVER w,
                                  Overloaded(1, 2, TIMESTAMP '2000-01-01 00:00:00') OVER w,
                                  OfArray(ss) OVER w, OfAny(ss) OVER w, OfAny(v) OVER w,
                                  OfSeveral('a') OVER w, OfSeveral('a', v) OVER w,
                                  OfSeveral('a', v, n) OVER w, OfTime(TIME '05:00:00') OVER w
                                FROM (SELECT n, t, NULLIF(n, 2) AS v, CAST(NULLIF(n, 2) AS STRING) AS s,
                                        CASE WHEN n <> 2 THEN ARRAY[n, n] END AS vs,
                                        CASE WHEN n <> 2 THEN ARRAY[CAST(n AS STRING)] END AS ss
                                      FROM numbers)
                                WINDOW w AS (ORDER BY t ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
                                """));

        assertThat(rows.stream().map(Row::toString))
                .containsExactly(
                        "+I[1, 100, 1000, 20000, 2003, 1, 1, 100, 0, 1, 2, 5]",
                        "+I[2, 110, 1010, 20010, 4006, 8, 101, 200, 0, 3, 5, 10]",
                        "+I[2, 310, 1010, 20010, 4006, 8, 101, 200, 0, 3, 5, 10]",
                        "+I[2, 700, 2000, 40000, 4006, 2, 2, 200, 0, 2, 4, 10]");
    }

    @Test
    void overloadsObeyTheLaws() {
        assertThatAggregate(OfArray.class).mustRetract().mustMerge().obeysLaws();
        assertThatAggregate(Overloaded.class).withArgumentTypes("STRING").obeysLaws();
    }

    public static class Specific extends Marks {
        public void accumulate(
                Tallies group, @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object value) {
            marks.add(group, 1);
        }

        public void accumulate(Tallies group, @Nullable String value) {
            marks.add(group, 10);
        }
    }

    @Test
    void theMostSpecificOverloadWinsAndANullThatHidesItIsRefused() {
        Specific function = new Specific();
        TallyAccumulator group = function.createAccumulator();

        function.retract(group, "text");
        function.retract(group, 5);

        assertThat(function.getValue(group)).isEqualTo(-11);
        assertThatThrownBy(() -> function.retract(group, (Object) null))
                .hasMessageContaining("accumulate(Tallies, Object) and accumulate(Tallies, String)")
                .hasMessageContaining("treat NULL alike");
    }

    @Test
    void aRetractionThatThrowsLeavesTheSignsAsTheyWere() {
        OfTime function = new OfTime();
        TallyAccumulator group = function.createAccumulator();

        assertThatThrownBy(() -> function.retract(group, (Object) null))
                .isInstanceOf(NullPointerException.class);
        function.accumulate(group, LocalTime.NOON);

        assertThat(function.getValue(group)).isEqualTo(12);
    }
}
