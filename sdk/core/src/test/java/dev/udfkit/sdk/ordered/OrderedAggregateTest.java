package dev.udfkit.sdk.ordered;

import static dev.udfkit.sdk.ordered.FakeState.groupOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.sdk.Flink;
import dev.udfkit.sdk.ReceivesNulls;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.testkit.Plan;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

class OrderedAggregateTest {
    /** Gives the order of values of any type, as the numbers that they carry. */
    @FunctionHint(input = {@DataTypeHint(inputGroup = InputGroup.ANY), @DataTypeHint("INT")})
    public static class Order extends BinaryOrderedAggregate<Object, Integer, List<Integer>> {
        @Override
        protected List<Integer> compute(OrderedValues<Map.Entry<Object, Integer>> rows) {
            return rows.ascending().map(Map.Entry::getValue).toList();
        }
    }

    @Test
    void ordersEveryTypeAsFlinkSortsIt() throws Exception {
        List<String> columns =
                List.of(
                        "CAST(n AS TINYINT)",
                        "CAST(n AS SMALLINT)",
                        "n",
                        "CAST(n AS BIGINT) * 1000000000000",
                        "CAST(n AS FLOAT) / 7",
                        "CAST(n AS DOUBLE) / 7",
                        "CAST(n AS DECIMAL(30, 4)) * 0.25",
                        "n > 0",
                        "s",
                        "ENCODE(s, 'UTF-8')",
                        "CAST(t AS DATE)",
                        "TIMESTAMPADD(SECOND, n, TIME '12:00:00')",
                        "t",
                        "CAST(t AS TIMESTAMP_LTZ(3))");
        TableEnvironment tables = Flink.tables(Map.of("execution.runtime-mode", "BATCH"));
        tables.createTemporarySystemFunction("OrderOf", Order.class);
        tables.createTemporaryView(
                "t",
                tables.sqlQuery(
                        """
                        SELECT * FROM (VALUES
                          (1, 100, CAST('b' AS STRING), TIMESTAMP '1969-12-31 23:59:58.999'),
                          (2, -100, '😀', TIMESTAMP '2024-02-29 12:00:00.000'),
                          (3, 0, '\uFF21', TIMESTAMP '1900-01-01 00:00:01.000'),
                          (4, -1, '', TIMESTAMP '2024-02-28 13:00:00.001'),
                          (5, 9, 'B', TIMESTAMP '1970-01-01 00:00:00.000')) AS t(id, n, s, t)
                        """));
        String orders =
                columns.stream()
                        .map(column -> "OrderOf(" + column + ", id)")
                        .collect(joining(", "));
        String ranks =
                columns.stream()
                        .map(column -> "ROW_NUMBER() OVER (ORDER BY " + column + ", id)")
                        .collect(joining(", "));

        Row ours = Flink.rows(tables.sqlQuery("SELECT " + orders + " FROM t")).get(0);
        List<Row> flinks = Flink.rows(tables.sqlQuery("SELECT " + ranks + ", id FROM t"));

        for (int i = 0; i < columns.size(); i++) {
            int column = i;
            assertThat(List.of(ours.<Integer[]>getFieldAs(column)))
                    .as(columns.get(column))
                    .isEqualTo(
                            flinks.stream()
                                    .sorted(comparing(row -> row.<Long>getFieldAs(column)))
                                    .map(row -> row.getField(columns.size()))
                                    .toList());
        }
    }

    public static class Last extends BinaryOrderedAggregate<Long, String, String> {
        @Override
        protected String compute(OrderedValues<Map.Entry<Long, String>> rows) {
            return "" + rows.largest().getValue();
        }
    }

    public static class LastWithNulls extends Last implements ReceivesNulls {}

    @Test
    void carriesNullOnlyWhenAskedAndNeverOrdersByIt() throws Exception {
        assertThat(lastOf(new Last())).isEqualTo("one");
        assertThat(lastOf(new LastWithNulls())).isEqualTo("null");
    }

    public static class Third extends OrderedAggregate<Long, Long> {
        @Override
        protected Long compute(OrderedValues<Long> values) {
            return values.get(2);
        }
    }

    @Test
    void passesOnWhatComputeThrows() {
        Third third = new Third();
        OrderedAccumulator accumulator = third.createAccumulator();
        assertThat(third.getValue(accumulator)).isNull();

        third.add(accumulator, 1L);

        assertThatThrownBy(() -> third.getValue(accumulator))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining("no rank 2 among 1 values");
    }

    public static class OfLists extends OrderedAggregate<List<Long>, Long> {
        @Override
        protected Long compute(OrderedValues<List<Long>> values) {
            return values.size();
        }
    }

    public static class ThirdWithNulls extends Third implements ReceivesNulls {}

    @Test
    void refusesArgumentsThatHaveNoOrder() {
        assertThatThrownBy(OfLists::new)
                .hasMessageContainingAll("OfLists", "cannot hold a java.util.List", "BigDecimal");
        assertThatThrownBy(ThirdWithNulls::new).hasMessageContaining("COALESCE");
    }

    @Test
    void refusesStateOfAnotherTypeOrVersion() {
        OrderedAccumulator ofIntegers = OrderedAccumulator.empty();
        groupOf(ofIntegers).add(Keys.of(1));
        assertThatThrownBy(() -> new Third().add(ofIntegers, 1L))
                .hasMessageContaining("holds Integer values, but its argument is now a Long");

        OrderedAccumulator later =
                new OrderedAccumulator(new byte[] {2}, null, null, ofIntegers.pages);
        assertThatThrownBy(() -> new Third().getValue(later))
                .hasMessageContaining("format version 2");
    }

    public static class Latest extends OrderedAggregate<LocalTime, LocalTime> {
        @Override
        protected LocalTime compute(OrderedValues<LocalTime> values) {
            return values.largest();
        }
    }

    public static class Earliest extends BinaryOrderedAggregate<LocalTime, Integer, Integer> {
        @Override
        protected Integer compute(OrderedValues<Map.Entry<LocalTime, Integer>> rows) {
            return rows.smallest().getValue();
        }
    }

    public static class Times extends OrderedTableAggregate<LocalTime, String> {
        @Override
        protected Stream<String> compute(OrderedValues<LocalTime> values) {
            return values.ascending().map(LocalTime::toString);
        }
    }

    public static class CarriedTimes
            extends BinaryOrderedTableAggregate<Integer, LocalTime, String> {
        @Override
        protected Stream<String> compute(OrderedValues<Map.Entry<Integer, LocalTime>> rows) {
            return rows.ascending().map(row -> row.getValue().toString());
        }
    }

    @Test
    void takesTimesWithTheirMilliseconds() throws Exception {
        TableEnvironment tables = Flink.tables(Map.of());
        tables.createTemporarySystemFunction("Latest", Latest.class);
        tables.createTemporarySystemFunction("Earliest", Earliest.class);
        Table times =
                tables.sqlQuery(
                        "SELECT * FROM (VALUES (TIME '12:00:01.500', 1), (TIME '12:00:01.250', 2)) AS t(v, n)");

        assertThat(Flink.rows(tables.sqlQuery("SELECT Latest(v), Earliest(v, n) FROM " + times)))
                .containsExactly(Row.of(LocalTime.parse("12:00:01.500"), 2));
        for (ApiExpression listing :
                List.of(call(Times.class, $("v")), call(CarriedTimes.class, $("n"), $("v")))) {
            assertThat(Flink.rows(times.flatAggregate(listing.as("t")).select($("t"))))
                    .containsExactlyInAnyOrder(Row.of("12:00:01.250"), Row.of("12:00:01.500"));
        }
        assertThatAggregate(Latest.class).onCluster(Plan.GROUP_BY_UPDATING).obeysLaws();
    }

    private static String lastOf(Last function) throws Exception {
        OrderedAccumulator accumulator = function.createAccumulator();
        function.accumulate(accumulator, 1L, "one");
        function.accumulate(accumulator, 2L, null);
        function.accumulate(accumulator, null, "no key");
        return function.getValue(accumulator);
    }
}
