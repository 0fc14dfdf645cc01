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
import org.apache.flink.table.annotation.HintFlag;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

        public void accumulate(Tallies group, @Nullable String text, Long @Nullable [] values) {
            marks.add(group, (text == null ? 10 : 1_000) + (values == null ? 20 : 10_000));
        }

        public void accumulate(Tallies group, int first, double second, LocalDateTime third) {
            marks.add(group, first + (long) second + third.getYear());
        }
    }

    public abstract static class OwnTypes extends Marks {
        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .accumulatorTypeStrategy(TypeStrategies.explicit(accumulatorType(types)))
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BIGINT()))
                    .build();
        }
    }

    /** Nothing casts an INT for these, so Java widens it. */
    public static class Widening extends OwnTypes {
        public void accumulate(Tallies group, double value) {
            marks.add(group, 100);
        }

        public void accumulate(Tallies group, long first, int second, long... rest) {
            marks.add(group, first + Arrays.stream(rest).sum());
        }
    }

    public static class OfTexts extends OwnTypes {
        public void accumulate(Tallies group, @Nullable String @Nullable ... values) {
            marks.add(group, values == null ? 100 : values.length);
        }
    }

    public static class OfBytes extends OwnTypes {
        public void accumulate(Tallies group, long first, byte @Nullable ... rest) {
            marks.add(group, rest == null ? 100 : rest.length);
        }
    }

    public static class OfAll extends Marks {
        public void accumulate(
                Tallies group,
                @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object @Nullable ... values) {
            marks.add(group, values == null ? 100 : values.length);
        }
    }

    public abstract static class OfGeneric<T> extends Marks {
        public void accumulate(Tallies group, @Nullable T value) {}
    }

    public static class Overriding extends OfGeneric<String> {
        @Override
        public void accumulate(Tallies group, @DataTypeHint("STRING") @Nullable String value) {
            marks.add(group, value == null ? 10 : 1);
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
        List.of(
                        Overloaded.class,
                        OfArray.class,
                        OfAny.class,
                        OfSeveral.class,
                        OfTime.class,
                        Widening.class,
                        OfTexts.class,
                        OfBytes.class,
                        OfAll.class,
                        Overriding.class)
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
                                SELECT Overloaded() OVER w, Overloaded(v) OVER w, Overloaded(s, vs) OVER w,
                                  Overloaded(1, 2, TIMESTAMP '2000-01-01 00:00:00') OVER w,
                                  OfArray(ss) OVER w, OfAny(ss) OVER w, OfAny(v) OVER w,
                                  OfSeveral('a') OVER w, OfSeveral('a', v) OVER w,
                                  OfSeveral('a', v, n) OVER w, OfTime(TIME '05:00:00') OVER w,
                                  Widening(1) OVER w, Widening(1, 2, 9) OVER w,
                                  OfTexts(ss) OVER w, OfTexts(s) OVER w,
                                  OfAll(vs) OVER w, OfAll(v) OVER w, OfAll(vs, v, s) OVER w,
                                  OfBytes(n, CAST(s AS BYTES)) OVER w, Overriding(s) OVER w
                                FROM (SELECT n, t, NULLIF(n, 2) AS v, CAST(NULLIF(n, 2) AS STRING) AS s,
                                        CASE WHEN n <> 2 THEN ARRAY[n, n] END AS vs,
                                        CASE WHEN n <> 2 THEN ARRAY[CAST(n AS STRING)] END AS ss
                                      FROM numbers)
                                WINDOW w AS (ORDER BY t ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
                                """));

        assertThat(rows.stream().map(Row::toString))
                .containsExactly(
                        "+I[1, 100, 11000, 2003, 1, 1, 100, 0, 1, 2, 5, 100, 10, 1, 1, 2, 1, 3, 1, 1]",
                        "+I[2, 110, 11030, 4006, 8, 101, 200, 0, 3, 5, 10, 200, 20, 101, 2, 102, 2, 6, 101, 11]",
                        "+I[2, 310, 11030, 4006, 8, 101, 200, 0, 3, 5, 10, 200, 20, 101, 2, 102, 2, 6, 101, 11]",
                        "+I[2, 700, 22000, 4006, 2, 2, 200, 0, 2, 4, 10, 200, 20, 2, 2, 4, 2, 6, 2, 2]");
    }

    @Test
    void overloadsObeyTheLaws() {
        assertThatAggregate(OfArray.class).mustRetract().mustMerge().obeysLaws();
        assertThatAggregate(Overloaded.class).withArgumentTypes("BIGINT").obeysLaws();
        assertThatAggregate(OfAll.class).mustRetract().obeysLaws();
        assertThatAggregate(Labelled.class).mustRetract().obeysLaws();
    }

    /** Java widens an INT to double before it tries varargs. */
    @SuppressWarnings("udfkit")
    public static class DoubleOrInts extends Marks {
        public void accumulate(Tallies group, double value) {}

        public void accumulate(Tallies group, int value, int... rest) {}
    }

    public static class Labelled extends Marks {
        public void accumulate(
                Tallies group,
                @Nullable String label,
                @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object @Nullable ... values) {
            marks.add(group, values == null ? 100 : values.length);
        }
    }

    @SuppressWarnings("udfkit")
    public static class LabelledByOwnTypes extends OwnTypes {
        public void accumulate(Tallies group, Long label, Long... values) {}
    }

    @ParameterizedTest
    @ValueSource(classes = {DoubleOrInts.class, LabelledByOwnTypes.class})
    void aClassWhoseRowsDoNotShowTheirCallIsRefusedWhilePlanning(Class<? extends Marks> type) {
        assertThatThrownBy(() -> plan(type, "f(n)"))
                .hasStackTraceContaining(type.getName() + " could not retract a row");
    }

    @Test
    void aNullableArrayInThePlaceOfLaterVarargsIsRefusedWhilePlanning() {
        plan(Labelled.class, "f('a', n), f('a', ARRAY[n]), f('a', n, ns)");

        assertThatThrownBy(() -> plan(Labelled.class, "f('a', ns)"))
                .hasStackTraceContaining(
                        "passes a nullable ARRAY<BIGINT> as the varargs of accumulate(Tallies, String, Object...)");
    }

    public static class OfRawArray extends Marks {
        public void accumulate(Tallies group) {}

        public void accumulate(
                Tallies group, @DataTypeHint(allowRawGlobally = HintFlag.TRUE) Object[] values) {}
    }

    @Test
    void aLoneArrayThatLooksLikeSeveralArgumentsIsRefusedWhilePlanning() {
        assertThatThrownBy(() -> plan(OfRawArray.class, "f(NULL)"))
                .hasStackTraceContaining("which retract cannot tell from several arguments");
    }

    private static void plan(Class<? extends Marks> type, String calls) {
        TableEnvironment tables = Flink.tables(Map.of());
        tables.createTemporarySystemFunction("f", type);
        tables.executeSql(
                "CREATE TABLE t (n BIGINT, ns ARRAY<BIGINT>) WITH ('connector' = 'datagen')");
        String unused = tables.explainSql("SELECT " + calls + " FROM t");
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
