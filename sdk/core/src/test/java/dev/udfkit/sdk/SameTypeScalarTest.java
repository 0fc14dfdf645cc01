package dev.udfkit.sdk;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SameTypeScalarTest {
    public static class Halved extends SameTypeScalar<BigDecimal> {
        @Override
        protected BigDecimal apply(BigDecimal value) {
            return value.divide(BigDecimal.valueOf(2), RoundingMode.DOWN);
        }
    }

    public static class Twice extends SameTypeScalar<String> {
        @Override
        protected String apply(String value) {
            return value + value;
        }
    }

    public static class Take extends BinarySameTypeScalar<List<Object>, Integer> {
        @Override
        protected List<Object> apply(List<Object> elements, Integer count) {
            return elements.subList(0, Math.max(0, Math.min(count, elements.size())));
        }
    }

    public static class OrElse extends BinarySameTypeScalar<Object, Object>
            implements ReceivesNulls {
        @Override
        protected @Nullable Object apply(@Nullable Object value, @Nullable Object fallback) {
            return value == null ? fallback : value;
        }
    }

    public static class Same extends SameTypeScalar<Object> {
        @Override
        protected Object apply(Object value) {
            return value;
        }
    }

    public static class Later extends SameTypeScalar<Temporal> {
        @Override
        protected Temporal apply(Temporal time) {
            return time.plus(1, ChronoUnit.HOURS);
        }
    }

    public static class Code {
        @DataTypeHint("VARCHAR(2)")
        public String text;
    }

    public static class ToCode extends UnaryScalar<String, Code> {
        @Override
        protected Code apply(String text) {
            Code code = new Code();
            code.text = text;
            return code;
        }
    }

    public static class CodeTwice extends SameTypeScalar<Code> {
        @Override
        protected Code apply(Code code) {
            return new ToCode().apply(code.text + code.text);
        }
    }

    public static class Padded extends SameTypeScalar<List<Object>> {
        @Override
        protected List<Object> apply(List<Object> elements) {
            List<Object> padded = new ArrayList<>(elements);
            padded.add(null);
            return padded;
        }
    }

    public static class NullKeyed extends SameTypeScalar<Map<Object, Object>> {
        @Override
        protected Map<Object, Object> apply(Map<Object, Object> map) {
            return Collections.singletonMap(null, map.values().iterator().next());
        }
    }

    public static class Reading {
        public int sensor;

        @DataTypeHint("INT NOT NULL")
        public @Nullable Integer level;
    }

    public static class ToReading extends UnaryScalar<Integer, Reading> {
        @Override
        protected Reading apply(Integer number) {
            Reading reading = new Reading();
            reading.sensor = number;
            reading.level = number;
            return reading;
        }
    }

    public static class Blanked extends SameTypeScalar<Reading> {
        @Override
        protected Reading apply(Reading reading) {
            Reading blanked = new Reading();
            blanked.sensor = reading.sensor;
            return blanked;
        }
    }

    public static class Point {
        public int x;
    }

    public static class ToPoint extends UnaryScalar<Integer, Point> {
        @Override
        protected Point apply(Integer x) {
            Point point = new Point();
            point.x = x;
            return point;
        }
    }

    public static class XOf extends UnaryScalar<Point, Integer> {
        @Override
        protected Integer apply(Point point) {
            return point.x;
        }
    }

    @Test
    void anElementOrAKeyOfTheResultCanBeNull() throws Exception {
        Table query =
                tables().sqlQuery(
                                """
                                SELECT Padded(ARRAY[i, 2])[3], Padded(ARRAY[i, 2])[1], MAP_KEYS(NullKeyed(MAP[i, 2]))[1]
                                FROM (VALUES (5), (6)) AS v(i)
                                """);

        assertThat(Flink.rows(query)).containsExactly(Row.of(null, 5, null), Row.of(null, 6, null));
    }

    @Test
    void theFieldOfAStructuredTypeCanBeNullUnlessItIsPrimitive() throws Exception {
        Table query =
                tables().sqlQuery(
                                """
                                SELECT Blanked(ToReading(i)).level, Blanked(ToReading(i)).sensor, XOf(Same(ToPoint(i)))
                                FROM (VALUES (5), (6)) AS v(i)
                                """);

        assertThat(Flink.rows(query)).containsExactly(Row.of(null, 5, 5), Row.of(null, 6, 6));
        assertThat(
                        tables()
                                .sqlQuery("SELECT Blanked(ToReading(5))")
                                .getResolvedSchema()
                                .getColumnDataTypes()
                                .get(0)
                                .getLogicalType()
                                .getChildren()
                                .stream()
                                .map(Object::toString))
                .containsExactlyInAnyOrder("INT", "INT NOT NULL");
    }

    @Test
    void theResultHasTheTypeOfTheArgument() throws Exception {
        Table query =
                tables().sqlQuery(
                                """
                                SELECT Halved(d), Twice('ab'), Take(ARRAY[d, d, d], 2), Same(ROW(i, t)),
                                  Same(t), OrElse(NULLIF(i, 1), CAST(7 AS BIGINT)), OrElse(i, 2.5),
                                  Same(NULLIF(i, 1)), Same(MAP[i, d])
                                FROM (VALUES (1, 12.345, TIMESTAMP '2024-01-01 00:00:00.123456')) AS v(i, d, t)
                                """);

        assertThat(query.getResolvedSchema().getColumnDataTypes().stream().map(Object::toString))
                .containsExactly(
                        "DECIMAL(5, 3)",
                        "STRING",
                        "ARRAY<DECIMAL(5, 3)>",
                        "ROW<`EXPR$0` INT, `EXPR$1` TIMESTAMP(6)>",
                        "TIMESTAMP(6)",
                        "BIGINT",
                        "DECIMAL(11, 1)",
                        "INT",
                        "MAP<INT, DECIMAL(5, 3)>");
        assertThat(Flink.rows(query).toString())
                .isEqualTo(
                        "[+I[6.172, abab, [12.345, 12.345], +I[1, 2024-01-01T00:00:00.123456],"
                                + " 2024-01-01T00:00:00.123456, 7, 1.0, null, {1=12.345}]]");
    }

    @Test
    void noLengthIsLeftAtAnyDepth() {
        Table query =
                tables().sqlQuery(
                                """
                                SELECT Same(COLLECT(t)), Same(MAP['key', ARRAY[ROW(x'01', 'ab')]]), OrElse(NULL, '')
                                FROM (VALUES ('a'), ('bc')) AS v(t)
                                """);

        assertThat(query.getResolvedSchema().getColumnDataTypes().stream().map(Object::toString))
                .containsExactly(
                        "MULTISET<STRING>",
                        "MAP<STRING, ARRAY<ROW<`EXPR$0` BYTES, `EXPR$1` STRING>>>",
                        "STRING");
    }

    @Test
    void theFieldOfAStructuredTypeIsNotCut() throws Exception {
        Table query =
                tables().sqlQuery(
                                """
                                SELECT CodeTwice(ToCode('ab')).text, CodeTwice(ToCode(t)).text
                                FROM (VALUES ('cd'), ('e')) AS v(t)
                                """);

        assertThat(query.getResolvedSchema().getColumnDataTypes()).containsOnly(DataTypes.STRING());
        assertThat(Flink.rows(query)).containsExactly(Row.of("abab", "cdcd"), Row.of("abab", "ee"));
    }

    @Test
    void theResultIsNoTimeAttribute() throws Exception {
        TableEnvironment tables = tables();
        tables.executeSql(
                """
                CREATE TABLE events (
                  n INT, ts AS TIMESTAMPADD(MINUTE, n, TIMESTAMP '2024-01-01 00:00:00.000'),
                  pt AS PROCTIME(), WATERMARK FOR ts AS ts
                ) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence',
                  'fields.n.start' = '1', 'fields.n.end' = '1')
                """);

        Table query =
                tables.sqlQuery(
                        """
                        SELECT Later(ts), OrElse(ts, ts), Later(pt) > pt FROM events
                        UNION ALL SELECT TIMESTAMP '2020-01-01 00:00:00.000', TIMESTAMP '2021-01-01 00:00:00.000', FALSE
                        """);

        assertThat(Flink.rows(query).stream().map(Row::toString))
                .containsExactlyInAnyOrder(
                        "+I[2024-01-01T01:01, 2024-01-01T00:01, true]",
                        "+I[2020-01-01T00:00, 2021-01-01T00:00, false]");
    }

    @Test
    void anotherKindOfArgumentIsRefusedWhilePlanning() {
        assertThatThrownBy(() -> tables().sqlQuery("SELECT Halved('text')"))
                .hasStackTraceContaining("takes a type whose values are a BigDecimal");
        assertThatThrownBy(() -> tables().sqlQuery("SELECT OrElse(1, ARRAY[1])"))
                .isInstanceOf(ValidationException.class);
    }

    @Test
    void theTestkitFindsTypesToTry() {
        assertThatScalar(Halved.class).given(new BigDecimal("1.50")).returns(0.75);
        assertThatScalar(Halved.class).obeysLaws();
        assertThatScalar(Same.class).obeysLaws();
        assertThatScalar(OrElse.class).obeysLaws();
        assertThatScalar(Take.class).obeysLaws();
    }

    private static TableEnvironment tables() {
        TableEnvironment tables = Flink.tables(Map.of());
        List.of(
                        Halved.class,
                        Twice.class,
                        Take.class,
                        OrElse.class,
                        Same.class,
                        Later.class,
                        ToCode.class,
                        CodeTwice.class,
                        Padded.class,
                        NullKeyed.class,
                        ToReading.class,
                        Blanked.class,
                        ToPoint.class,
                        XOf.class)
                .forEach(type -> tables.createTemporarySystemFunction(type.getSimpleName(), type));
        return tables;
    }
}
