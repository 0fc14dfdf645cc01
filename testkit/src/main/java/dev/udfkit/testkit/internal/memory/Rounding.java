package dev.udfkit.testkit.internal.memory;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.flink.SqlType;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.PlainValues;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.RowKind;

/**
 * Bounds the floating-point error of a correct function. The error grows with the largest number
 * that the accumulator ever held, which for a variance is far beyond the inputs and the result.
 */
final class Rounding {
    private static final int MARGIN = 16;

    private Rounding() {}

    static double tolerance(AggregateBench bench, Scenario scenario) {
        Signature signature = bench.signature();
        List<Struct> rows = scenario.addedRows();
        double inputs = PlainValues.magnitude(rows, number -> true);
        double held =
                Math.max(
                        PlainValues.magnitude(rows, PlainValues::isFloatingPoint),
                        largestHeld(bench, rows));
        if (signature.accumulatesInFloatingPoint()
                && signature.accumulatorHas(LogicalTypeRoot.RAW)) {
            held = Math.max(held, rows.size() * inputs * inputs);
        }
        double unit = signature.accumulatorHas(LogicalTypeRoot.FLOAT) ? Math.ulp(1f) : Math.ulp(1d);
        // The root is for results such as a standard deviation, which magnify an error near zero.
        return MARGIN * scenario.size() * (unit * held + Math.ulp(1d) * inputs)
                + Math.sqrt(MARGIN * unit * held);
    }

    private static double largestHeld(AggregateBench bench, List<Struct> rows) {
        if (!bench.signature().accumulatesInFloatingPoint()) {
            return 0;
        }
        SqlType accumulatorType = bench.aggregate().format().asSqlType();
        Lane lane = bench.lane("accumulator", Storage.OBJECT);
        double largest = 0;
        for (int i = 0; i < rows.size(); i++) {
            lane.apply(new Step(RowKind.INSERT, rows.get(i), 0));
            // Reading a long list after every row would take quadratic time.
            if (Integer.bitCount(i + 1) == 1 || i < 32 || i == rows.size() - 1) {
                largest =
                        Math.max(
                                largest,
                                PlainValues.magnitude(
                                        accumulatorType.fromJava(lane.load()),
                                        Rounding::isComputed));
            }
        }
        return largest;
    }

    /** Leaves out start values such as infinity for a minimum, which take no part in any sum. */
    private static boolean isComputed(Object number) {
        return PlainValues.isFloatingPoint(number)
                && Math.abs(((Number) number).doubleValue()) < Float.MAX_VALUE;
    }
}
