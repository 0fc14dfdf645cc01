package dev.udfkit.sdk;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.ValidationException;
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
                        "ARRAY<DECIMAL(5, 3) NOT NULL>",
                        "ROW<`EXPR$0` INT NOT NULL, `EXPR$1` TIMESTAMP(6) NOT NULL>",
                        "TIMESTAMP(6)",
                        "BIGINT",
                        "DECIMAL(11, 1)",
                        "INT",
                        "MAP<INT NOT NULL, DECIMAL(5, 3) NOT NULL>");
        assertThat(Flink.rows(query).toString())
                .isEqualTo(
                        "[+I[6.172, abab, [12.345, 12.345], +I[1, 2024-01-01T00:00:00.123456],"
                                + " 2024-01-01T00:00:00.123456, 7, 1.0, null, {1=12.345}]]");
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
        List.of(Halved.class, Twice.class, Take.class, OrElse.class, Same.class)
                .forEach(type -> tables.createTemporarySystemFunction(type.getSimpleName(), type));
        return tables;
    }
}
