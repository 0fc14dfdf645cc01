package dev.udfkit.examples.tally;

import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;

import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.util.List;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The examples and Flink's own functions, on the same rows of one query. */
@ExtendWith(SqlExtension.class)
class BesideBuiltInsTest {
    private static final boolean FLINK_1 = System.getProperty("flink.version").startsWith("1.");

    @Test
    void avgAndVarPopGoWrongWhereMeanAndVarianceDoNot(Sql sql) {
        sql.function("mean", Mean.class);
        sql.function("exact_variance", Variance.class);
        sql.table(
                "readings",
                "sensor STRING, v DOUBLE",
                insert("outlier", 1e17),
                insert("outlier", 21.5),
                delete("outlier", 1e17),
                insert("nan", Double.NaN),
                insert("nan", 21.5),
                delete("nan", Double.NaN));

        sql.assertThatQuery(
                        "SELECT sensor, mean(v), AVG(v), exact_variance(v), VAR_POP(v) FROM readings GROUP BY sensor")
                .rows()
                .containsExactlyInAnyOrder(
                        Row.of("outlier", 21.5, 16.0, 0.0, FLINK_1 ? -256.0 : null),
                        Row.of("nan", 21.5, Double.NaN, 0.0, Double.NaN));
    }

    @Test
    void percentileTakesEveryNumericTypeAndTopValuesItsN(Sql sql) {
        sql.function("pct", Percentile.class);
        sql.function("top_values", TopValues.class);
        sql.table("t", "v TINYINT", insert(10), insert(40), insert(90), insert(20), delete(90));

        sql.assertThatQuery(
                        """
                        SELECT pct(v, 0.75), pct(CAST(v AS SMALLINT), 0), pct(CAST(v AS INT), 1),
                          pct(CAST(v AS BIGINT), 0.5), pct(CAST(v AS FLOAT), 0.25),
                          pct(CAST(v AS DECIMAL(20, 2)), 0.75), top_values(v, 2)
                        FROM t
                        """)
                .hasRows(row(30, 10, 40, 20, 15, 30, List.of(40, 20)));
    }
}
