package dev.udfkit.manual;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.row;

import dev.udfkit.examples.sensor.AvgTemperature;
import dev.udfkit.examples.sensor.AvgWithLastTime;
import dev.udfkit.examples.weighted.WeightedAvg;
import dev.udfkit.testkit.Rows;
import java.math.BigInteger;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

/** The laws and a reference. The profile "mutation" shows how much that alone pins down. */
class ReferenceLawsTest {
    @Test
    void weightedAvg() {
        assertThatAggregate(WeightedAvg.class)
                .withReference(rows -> weightedAverage(rows.withoutNulls()))
                .obeysLaws();
    }

    @Test
    void avgTemperature() {
        assertThatAggregate(AvgTemperature.class)
                .withReference(rows -> mean(rows.values(0, Double.class)))
                .obeysLaws();
    }

    @Test
    void avgWithLastTime() {
        assertThatAggregate(AvgWithLastTime.class)
                .withReference(rows -> meanAndLastTime(rows.withoutNulls()))
                .obeysLaws();
    }

    private static BigInteger weightedAverage(Rows rows) {
        BigInteger sum = BigInteger.ZERO;
        for (Row row : rows) {
            sum =
                    sum.add(
                            BigInteger.valueOf(row.<Long>getFieldAs(0))
                                    .multiply(BigInteger.valueOf(row.<Integer>getFieldAs(1))));
        }
        long weight = rows.values(1, Integer.class).mapToLong(Integer::longValue).sum();
        return weight == 0 ? null : sum.divide(BigInteger.valueOf(weight));
    }

    private static Double mean(Stream<Double> values) {
        OptionalDouble mean = values.mapToDouble(Double::doubleValue).average();
        return mean.isPresent() ? mean.getAsDouble() : null;
    }

    private static Row meanAndLastTime(Rows rows) {
        return rows.values(1, Long.class)
                .max(Long::compare)
                .map(last -> row(mean(rows.values(0, Double.class)), last))
                .orElse(null);
    }
}
