package dev.udfkit.testkit.internal.core.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Decides what a result or an exception means. Examples, laws and plans all ask here. */
public final class Judge {
    /** A reference rounds too, and may leave this much where the exact result is zero. */
    private static final double LEFT_BY_A_REFERENCE = 1e-9;

    private static final int TIES_SOUGHT_UP_TO = 40;
    private static final Verdict TIED =
            Verdict.undecided("its rows may tie, so its results were not compared");

    private final Session<?> session;
    private final Origins origins;
    private final Refusals refusals;

    public Judge(Session<?> session) {
        this.session = session;
        this.origins = new Origins(session.code());
        this.refusals = new Refusals(session, origins);
    }

    /** A refusal or a crash. */
    public Verdict thrown(FunctionFailure failure, Scenario scenario) {
        return session.aside(() -> refusals.excuse(failure, scenario))
                .map(Verdict::refused)
                .orElseGet(() -> Verdict.crashed(failure));
    }

    /** Equal for two failures that one change to the code would mend. */
    public String causeOf(FunctionFailure failure) {
        if (failure.problem() != FunctionFailure.Problem.THREW || failure.fillsTheHeap()) {
            // A misfit's first frame tells what does not fit.
            return failure.problem()
                    + (failure.problem() == FunctionFailure.Problem.MISFIT
                            ? " " + failure.thrown().getStackTrace()[0]
                            : "");
        }
        Throwable root = ExceptionUtils.getRootCause(failure.thrown());

        if (root instanceof StackOverflowError) {
            return root.getClass().getName();
        }
        // One line may go wrong in several ways. The message tells NULLs apart, and the callee's
        // own line tells 1/3 from 1/0.
        List<StackTraceElement> callees = origins.foreignFrames(root);
        Object detail =
                root instanceof NullPointerException
                        ? root.getMessage()
                        : callees.isEmpty()
                                ? null
                                : callees.size() == 1
                                        ? callees.get(0)
                                        : callees.get(callees.size() - 1).getMethodName();
        return root.getClass().getName()
                + " "
                + origins.place(root).map(String::valueOf).orElse("")
                + Objects.toString(detail, "");
    }

    /** The plain result against what a test has written, by a fixed bound. */
    public Verdict meets(@Nullable Object expected, @Nullable Object actual) {
        return expected == Example.ANY || matches(expected, actual, fixed(Closeness.TIGHT))
                ? Verdict.PASSED
                : Verdict.wrong(expected, "", actual);
    }

    /** The same for a path or a plan, whose sums may leave a rest where zero is expected. */
    public Verdict meets(@Nullable Object expected, @Nullable Object actual, Scenario scenario) {
        return expected == Example.ANY
                        || matches(expected, actual, fixed(Closeness.TIGHT_OR_NEAR_ZERO))
                        || isTie(actual, scenario)
                ? Verdict.PASSED
                : Verdict.wrong(expected, "", actual);
    }

    /**
     * The plain result against the reference, by a fixed bound. Where the generator's own numbers
     * make the two round apart, they are no evidence.
     */
    public Verdict meetsReference(
            @Nullable Object expected,
            @Nullable Object actual,
            Scenario scenario,
            boolean generated) {
        double inputs = PlainValues.magnitude(scenario.addedRows(), number -> true);
        Closeness bound = new Closeness(LEFT_BY_A_REFERENCE * Math.min(1, inputs / 10));
        if (matches(expected, actual, fixed(bound))) {
            return Verdict.PASSED;
        } else if (isTie(actual, scenario)) {
            return generated ? TIED : Verdict.PASSED;
        }
        boolean rounded =
                generated
                        && !suppliesNumbers()
                        && (isRounding(expected, actual, scenario)
                                || dividesByAlmostZero(expected, actual, scenario));
        return rounded
                ? Verdict.undecided("its results differ by rounding")
                : Verdict.wrong(expected, "by the reference", actual);
    }

    /** Two results of the function itself, which may have rounded in different ways. */
    public Verdict agrees(
            @Nullable Object expected, String why, @Nullable Object actual, Scenario scenario) {
        if (!session.target().subject().isDeterministic()) {
            return Verdict.undecided("it is not deterministic, so its results cannot be compared");
        }
        return isSame(expected, actual, scenario)
                ? Verdict.PASSED
                : isTie(actual, scenario) ? TIED : Verdict.wrong(expected, why, actual);
    }

    /** Against a fresh accumulation of the rows that survive. */
    public Verdict isResultOf(Scenario scenario, @Nullable Object actual) {
        return isResultOf(scenario, scenario, actual);
    }

    /**
     * The same for an accumulator that has seen more rows, whose rounding errors it still holds.
     */
    public Verdict isResultOf(Scenario scenario, Scenario history, @Nullable Object actual) {
        Object expected = session.aside(() -> session.plain(scenario));
        if (!session.target().subject().isDeterministic()) {
            return agrees(expected, "", actual, scenario);
        }
        boolean orderCounts =
                session.options().get(Options.ORDER_SENSITIVE)
                        || session.options().get(Options.TIES);
        Predicate<List<Struct>> givesIt = order -> isSame(resultOf(order), actual, history);
        if (isSame(expected, actual, history)) {
            return Verdict.PASSED;
        } else if (isTie(actual, scenario)) {
            return TIED;
        }
        Verdict wrong = Verdict.wrong(expected, describe(scenario.survivingRows()), actual);
        return orderCounts && scenario.hasRetractions()
                ? SurvivorOrders.inAnother(scenario, givesIt).orElse(wrong)
                : wrong;
    }

    /** Whether the test has chosen numbers of its own, other than a constant. */
    public boolean suppliesNumbers() {
        for (int position = 0; position < session.signature().arguments().size(); position++) {
            Input input = session.options().get(Options.INPUTS).get(position);
            if (input != null
                    && input.form() != Input.Form.CONSTANT
                    && session.signature()
                            .arguments()
                            .get(position)
                            .has(LogicalTypeFamily.NUMERIC)) {
                return true;
            }
        }
        return false;
    }

    private Closeness fixed(Closeness usual) {
        return session.options()
                .find(Options.TOLERANCE)
                .map(Closeness::new)
                .orElse(usual)
                .orOffBy(relativeError());
    }

    private double relativeError() {
        return session.options().find(Options.RELATIVE_ERROR).orElse(0.0);
    }

    private boolean isSame(@Nullable Object expected, @Nullable Object actual, Scenario scenario) {
        // Two estimates may lie on either side of the exact result.
        double apart = 2 * relativeError() / (1 - relativeError());
        return matches(expected, actual, fixed(Closeness.TIGHT).orOffBy(apart))
                || isRounding(expected, actual, scenario);
    }

    private boolean isRounding(
            @Nullable Object expected, @Nullable Object actual, Scenario scenario) {
        if (session.asAggregate().isEmpty()
                || session.options().find(Options.COMPARISON).isPresent()
                || PlainValues.leaves(expected).noneMatch(PlainValues::isFloatingPoint)) {
            return false;
        }
        double tolerance =
                session.aside(
                        () ->
                                Rounding.tolerance(
                                        session.asAggregate().orElseThrow(),
                                        scenario,
                                        suppliesNumbers()));
        return matches(expected, actual, new Closeness(tolerance))
                || (!suppliesNumbers()
                        && (isUndefined(expected) || isUndefined(actual))
                        && Rounding.canOverflow(session.signature(), scenario));
    }

    /** With huge or inexact inputs, such a division can tip either way. */
    private boolean dividesByAlmostZero(
            @Nullable Object expected, @Nullable Object actual, Scenario scenario) {
        return session.signature().accumulatesInFloatingPoint()
                && (PlainValues.hasNull(expected)
                        || PlainValues.hasNull(actual)
                        || isUndefined(expected)
                        || isUndefined(actual))
                && PlainValues.leaves(scenario.addedRows())
                        .map(leaf -> PlainValues.magnitude(leaf, number -> true))
                        .anyMatch(size -> size > 1 << 24 || size * 4 != Math.rint(size * 4));
    }

    private static boolean isUndefined(@Nullable Object result) {
        return PlainValues.leaves(result)
                .anyMatch(
                        leaf ->
                                PlainValues.isFloatingPoint(leaf)
                                        && !Double.isFinite(((Number) leaf).doubleValue()));
    }

    /** Rows tie if their order decides the result, or if one more of them would give this one. */
    private boolean isTie(@Nullable Object actual, Scenario scenario) {
        if (!session.options().get(Options.TIES)) {
            return false;
        }
        List<Struct> rows = scenario.survivingRows();
        Object expected = resultOf(rows);
        for (Struct row : new LinkedHashSet<>(rows)) {
            List<Struct> first = new ArrayList<>(rows);
            first.sort(Comparator.comparing(other -> !other.equals(row)));
            List<Struct> last = new ArrayList<>(first);
            Collections.reverse(last);
            List<Struct> more = new ArrayList<>(rows);
            more.add(row);
            if (rows.size() > TIES_SOUGHT_UP_TO
                    || !isSame(expected, resultOf(first), scenario)
                    || !isSame(expected, resultOf(last), scenario)
                    || isSame(resultOf(more), actual, scenario)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Object resultOf(List<Struct> rows) {
        return session.aside(() -> session.plain(Scenario.inserting(rows)));
    }

    private boolean matches(
            @Nullable Object expected, @Nullable Object actual, Closeness closeness) {
        BiPredicate<@Nullable Object, @Nullable Object> same =
                (left, right) -> valuesMatch(left, right, closeness);
        if (session.target().kind() == FunctionKind.TABLE && expected instanceof List) {
            return Closeness.inOrder(
                    (List<?>) requireNonNull(expected), (List<?>) requireNonNull(actual), same);
        } else if (expected instanceof Bag && actual instanceof Bag && !comparesAsUsual()) {
            return Closeness.bagsMatch((Bag) expected, (Bag) actual, same);
        }
        return same.test(expected, actual);
    }

    private boolean comparesAsUsual() {
        return session.options().find(Options.COMPARISON).isEmpty()
                && !session.options().get(Options.ANY_ARRAY_ORDER);
    }

    private boolean valuesMatch(
            @Nullable Object expected, @Nullable Object actual, Closeness closeness) {
        if (comparesAsUsual() || expected == null || actual == null) {
            return closeness.matches(expected, actual);
        } else if (session.options().get(Options.ANY_ARRAY_ORDER)) {
            return closeness.matches(
                    PlainValues.unordered(expected), PlainValues.unordered(actual));
        }
        ConvertedType type = session.signature().result();
        BiPredicate<Object, Object> comparison = session.options().get(Options.COMPARISON);
        try {
            return session.target()
                    .subject()
                    .watchdog()
                    .stage(
                            "the test's comparison",
                            () -> comparison.test(type.toJava(expected), type.toJava(actual)));
        } catch (ClassCastException e) {
            throw new IllegalArgumentException(
                    "comparingWith gets results as "
                            + type.dataType().getConversionClass().getTypeName()
                            + ". Declare its parameters so.",
                    e);
        }
    }

    private static String describe(List<Struct> rows) {
        if (rows.isEmpty()) {
            return "no rows remain";
        }
        return "the result for "
                + (rows.size() > 6
                        ? Report.count(rows.size(), "row")
                        : rows.stream().map(Struct::toString).collect(joining(" ")));
    }
}
