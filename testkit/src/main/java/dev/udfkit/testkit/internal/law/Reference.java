package dev.udfkit.testkit.internal.law;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.PlainValues;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** The result is the one that the test's reference computes. */
final class Reference extends AggregateLaw {
    /**
     * Beyond this size a number may be one that a floating-point accumulator cannot do justice to.
     */
    private static final double EXACT_UP_TO = 1 << 24;

    private final Literals literals;

    Reference(AggregateBench bench) {
        super(Law.REFERENCE, bench);
        literals = Literals.rounding(bench.subject().classLoader());
    }

    @Override
    void verify(Scenario scenario) {
        Object actual = bench.plainResult(scenario);
        Object expected = expected(scenario);
        if (!bench.same(expected, actual, scenario) && !mayBeRounding(scenario, expected, actual)) {
            throw new Mismatch(expected, "by the reference", actual);
        }
    }

    private @Nullable Object expected(Scenario scenario) {
        List<Object[]> rows =
                scenario.addedRows().stream().map(bench.signature()::toJava).collect(toList());
        Object answer;
        try {
            answer = requireNonNull(bench.settings().reference).apply(rows);
        } catch (RuntimeException e) {
            FunctionFailure failure = new FunctionFailure("the reference", null, e);
            if (failure.isRefusal() || failure.isOverflow()) {
                throw new Discarded("the reference throws " + e);
            }
            throw new AssertionError(
                    "The reference for "
                            + bench.subject().name()
                            + " throws "
                            + e
                            + " on the rows "
                            + scenario,
                    e);
        }
        DataType type = bench.signature().result().dataType();
        try {
            if (!bench.aggregate().isTable()) {
                return literals.read(
                        answer, type.getConversionClass().isPrimitive() ? type : type.nullable());
            }
            return Bag.of(
                    (List<?>)
                            requireNonNull(literals.read(answer, DataTypes.ARRAY(type).notNull())));
        } catch (Misfit e) {
            throw new Discarded("the reference's result " + e.getMessage());
        }
    }

    /** With huge or inexact inputs, a division by almost zero can tip either way. */
    private boolean mayBeRounding(
            Scenario scenario, @Nullable Object expected, @Nullable Object actual) {
        boolean inexact =
                PlainValues.leaves(scenario.addedRows())
                        .anyMatch(
                                leaf ->
                                        leaf instanceof Number
                                                && !isExact(((Number) leaf).doubleValue()));
        return inexact
                && bench.signature().accumulatesInFloatingPoint()
                && (isUndefined(expected) || isUndefined(actual));
    }

    private static boolean isExact(double number) {
        return Math.abs(number) <= EXACT_UP_TO && number * 4 == Math.rint(number * 4);
    }

    private static boolean isUndefined(@Nullable Object result) {
        return PlainValues.leaves(result)
                .anyMatch(
                        leaf ->
                                leaf == null
                                        || (PlainValues.isFloatingPoint(leaf)
                                                && !Double.isFinite(
                                                        ((Number) leaf).doubleValue())));
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withAnyNumbers();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(bench.settings().reference != null, "the test gives no reference");
    }

    @Override
    int scenarios(int share) {
        return 2 * share;
    }

    @Override
    String headline() {
        return "disagrees with its reference.";
    }

    @Override
    String advice() {
        return "One of the two is wrong, in every plan. Look at start values, overflow, ties and NULLs.";
    }
}
