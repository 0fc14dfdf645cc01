package dev.udfkit.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

class ExtraOverloadsTest {
    public static class Total {
        public long marks;
    }

    @SuppressWarnings("udfkit")
    @FunctionHint(input = @DataTypeHint("INT"))
    public static class WithoutRetract extends UnaryAggregate<Number, Total, Long>
            implements Retractable<Number, Total> {
        @Override
        public Total createAccumulator() {
            return new Total();
        }

        @Override
        public void add(Total total, Number value) {
            total.marks++;
        }

        @Override
        public void remove(Total total, Number value) {
            total.marks--;
        }

        public void accumulate(Total total, Integer value) {
            total.marks += 100;
        }

        @Override
        public Long getValue(Total total) {
            return total.marks;
        }
    }

    public static class WithRetract extends WithoutRetract {
        public void retract(Total total, Integer value) {
            total.marks -= 100;
        }
    }

    @Test
    void anOverloadWithoutItsRetractIsRefusedWhilePlanning() {
        assertThatThrownBy(() -> ofLatestRows(WithoutRetract.class))
                .hasStackTraceContaining("undoes add, and not accumulate(Total, Integer)");
    }

    @Test
    void anOverloadIsUndoneByItsOwnRetract() throws Exception {
        assertThat(ofLatestRows(WithRetract.class)).containsExactly(Row.of(200L));
    }

    private static List<Row> ofLatestRows(Class<? extends WithoutRetract> function)
            throws Exception {
        TableEnvironment tables = Flink.tables(Map.of());
        tables.createTemporarySystemFunction("f", function);
        return Flink.rows(
                tables.sqlQuery(
                        """
                        SELECT f(latest) FROM (
                          SELECT MAX(i) AS latest FROM (VALUES ('z', 0), ('a', 1), ('a', 2)) AS v(k, i) GROUP BY k)
                        """));
    }
}
