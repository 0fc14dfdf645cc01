package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.RowKind;

/**
 * Bounds the floating-point error by which a correct function can differ from itself. That grows
 * with the largest number that the accumulator held, which for a variance is far beyond the inputs.
 */
final class Rounding {
    private static final int MARGIN = 16;

    private Rounding() {}

    /** With {@code anyInput}, the numbers are the test's own, and may be huge. */
    static double tolerance(AggregateSession session, Scenario scenario, boolean anyInput) {
        Signature signature = session.signature();
        List<Struct> rows = scenario.addedRows();
        double inputs = PlainValues.magnitude(rows, number -> true);
        double held =
                Math.max(
                        PlainValues.magnitude(rows, PlainValues::isFloatingPoint),
                        largestHeld(session, rows));
        if (signature.accumulatesInFloatingPoint()
                && signature.accumulatorHas(LogicalTypeRoot.RAW)) {
            held = Math.max(held, rows.size() * inputs * inputs);
        }
        double unit =
                MARGIN
                        * (signature.accumulatorHas(LogicalTypeRoot.FLOAT)
                                ? Math.ulp(1f)
                                : Math.ulp(1d));
        // The root is for results such as a standard deviation, which magnify an error near zero.
        double ofHeld = scenario.size() * unit * held + Math.sqrt(unit * held);
        // The squares of huge inputs would otherwise excuse any result at all.
        double limit = anyInput ? inputs * Math.sqrt(scenario.size() * unit) : Double.MAX_VALUE;
        return MARGIN * scenario.size() * Math.ulp(1d) * inputs + Math.min(ofHeld, limit);
    }

    /** Whether a product of these rows can be infinite in one order, and zero or NaN in another. */
    static boolean canOverflow(Signature signature, Scenario scenario) {
        double logarithm =
                PlainValues.leaves(scenario.addedRows())
                        .mapToDouble(
                                leaf ->
                                        Math.log(
                                                Math.max(
                                                        1,
                                                        PlainValues.magnitude(
                                                                leaf, number -> true))))
                        .sum();
        return signature.accumulatesInFloatingPoint()
                && logarithm
                        > Math.log(
                                signature.accumulatorHas(LogicalTypeRoot.FLOAT)
                                        ? Float.MAX_VALUE
                                        : Double.MAX_VALUE);
    }

    private static double largestHeld(AggregateSession session, List<Struct> rows) {
        if (!session.signature().accumulatesInFloatingPoint()) {
            return 0;
        }
        ConvertedType accumulatorType = session.aggregate().format().asSqlType();
        Accumulation accumulation = session.accumulation("accumulator", Storage.OBJECT);
        double largest = 0;
        for (int i = 0; i < rows.size(); i++) {
            accumulation.apply(new Step(RowKind.INSERT, rows.get(i), 0));
            // Reading a long list after every row would take quadratic time.
            if (Integer.bitCount(i + 1) == 1 || i < 32 || i == rows.size() - 1) {
                largest =
                        Math.max(
                                largest,
                                PlainValues.magnitude(
                                        accumulatorType.fromJava(accumulation.load()),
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
