package dev.udfkit.testkit.internal.laws.cost;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.KryoFields;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Costs;
import dev.udfkit.testkit.internal.core.result.Effort;
import dev.udfkit.testkit.internal.core.result.RowCost;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.search.Stopwatch;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures the costs of a function's first overload. */
public final class Profiler {
    private static final List<Integer> SIZES = List.of(10, 100, 1_000, 10_000, 100_000);

    /** Smaller groups are always measured. */
    private static final int LARGE = 1_000;

    public static final Profiler THOROUGH =
            new Profiler(Duration.ofMillis(300), Duration.ofMillis(50), null);

    /** For one of many functions in a JVM that the laws have warmed. */
    public static final Profiler BRIEF =
            new Profiler(Duration.ofMillis(40), Duration.ofMillis(10), Duration.ofMillis(60));

    private final Duration warmUp;
    private final Duration timing;

    /** A large group that takes longer is the last, since the next may take ten times as long. */
    private final @Nullable Duration patience;

    private Profiler(Duration warmUp, Duration timing, @Nullable Duration patience) {
        this.warmUp = warmUp;
        this.timing = timing;
        this.patience = patience;
    }

    public Costs run(Subject subject, Options options) {
        Overload overload = Overload.all(subject, options, note -> {}, target -> true).get(0);
        try (Session<?> session = overload.newSession(options)) {
            session.shared();
            return session.match(
                    this::ofCalls,
                    this::ofAggregate,
                    process -> {
                        throw new IllegalArgumentException(
                                "profile() does not measure process table functions. The advice GrowingState of obeysLaws() covers their state.");
                    });
        }
    }

    private Costs ofCalls(CallSession session) {
        List<Struct> rows =
                session.samples().stream()
                        .filter(
                                row ->
                                        session.plainFailure(Scenario.inserting(List.of(row)))
                                                .isEmpty())
                        .collect(toList());
        if (rows.isEmpty()) {
            throw takesNoRow(session);
        }
        Supplier<Effort> round =
                () -> Stopwatch.measure(rows.size(), () -> rows.forEach(session::answer));
        Costs costs = new Costs(session.target().name(), List.of());
        costs.points.add(RowCost.STATELESS.taking(warm(round)));
        return costs;
    }

    private Costs ofAggregate(AggregateSession session) {
        RowSeries series =
                RowSeries.of(session, RowSeries.Counts.UP_TO_TEN)
                        .orElseThrow(() -> takesNoRow(session));
        Costs costs =
                new Costs(
                        session.target().name(), KryoFields.of(session.signature().accumulator()));
        Duration allowed = session.options().callTimeout();
        GrowingGroup group = new GrowingGroup(session, series);
        for (int size : SIZES) {
            try {
                long start = System.nanoTime();
                Optional<RowCost> cost = group.growTo(size, allowed);
                boolean slow = patience != null && System.nanoTime() - start > patience.toNanos();
                if (cost.isEmpty()) {
                    costs.whyIncomplete =
                            "filling a group of "
                                    + Report.count(size, "row")
                                    + " takes over "
                                    + Watchdog.describe(allowed)
                                    + "; withTimeout(...) allows more";
                    break;
                }
                Supplier<Effort> round = roundAt(size, group, session, series);
                costs.points.add(
                        cost.get()
                                .taking(
                                        costs.points.isEmpty()
                                                ? warm(round)
                                                : Stopwatch.medianOver(timing, round)));
                if (slow && size >= LARGE) {
                    break;
                }
            } catch (FunctionFailure failure) {
                if (costs.points.isEmpty()) {
                    throw failure;
                }
                costs.whyIncomplete =
                        "on the way to " + Report.count(size, "row") + " it " + failure.describe();
                break;
            }
        }
        return costs;
    }

    /** A large group can take more rows and keep about its size. A small one is filled anew. */
    private static Supplier<Effort> roundAt(
            int size, GrowingGroup group, AggregateSession session, RowSeries series) {
        Duration allowed = session.options().callTimeout();
        int count = GrowingGroup.rowsMeteredAt(size);
        return () ->
                group.rows() + count <= size + size / 10
                        ? group.insert(count)
                        : new GrowingGroup(session, series)
                                .growTo(size, allowed)
                                .map(cost -> cost.effort)
                                .orElseGet(() -> group.insert(count));
    }

    private Effort warm(Supplier<Effort> round) {
        Effort unused = Stopwatch.medianOver(warmUp, round);
        return Stopwatch.medianOver(timing, round);
    }

    private static AssertionError takesNoRow(Session<?> session) {
        FunctionFailure failure =
                session.plainFailure(
                                Scenario.inserting(
                                        Collections.nCopies(
                                                RowSeries.ROWS_TRIED, session.samples().get(0))))
                        .orElseThrow();
        return new Report(
                        session.target().name()
                                + " cannot be profiled: it takes none of the generated rows.")
                .paragraph("It " + failure.describe())
                .paragraph(Unproven.supplyValues(session.signature(), session.options()))
                .toError(failure.thrown());
    }
}
