package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.laws.cost.MeteredGroup;
import dev.udfkit.testkit.internal.laws.cost.RowSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.flink.types.RowKind;

/** While rows come and go and their number stays the same, the state does not grow. */
public final class BoundedState extends ProductionLaw<AggregateSession> {
    private static final int LIVE_ROWS = 16;
    private static final int FIRST_LOOK = 128;

    /** State that is tidied up now and then gets this many rows to show that it is. */
    private static final int LAST_LOOK = 32_768;

    /** Once the time is up, growth for this many rows is enough. */
    private static final int ENOUGH = 4_096;

    /** Less than a byte for so many rows is no leak, but counts and keys that get longer. */
    private static final int ROWS_PER_BYTE = 16;

    private static final List<Class<?>> OF_TWO_PHASES =
            List.of(Merge.class, RetractionBeforeMerge.class);

    BoundedState(AggregateSession session) {
        super(
                session,
                "On updating input the job's state grows for ever, although its groups do not.\nRemove an entry when its count reaches zero, in retract and in merge.");
    }

    @Override
    Verdict experiment() {
        try {
            Optional<RowSeries> series = RowSeries.of(session, RowSeries.Counts.DISTINCT);
            if (series.isEmpty()) {
                return NO_ROWS;
            }
            Verdict inOnePhase = turnOver(series.get(), false);
            return hasTwoPhases() ? inOnePhase.and(() -> turnOver(series.get(), true)) : inOnePhase;
        } catch (FunctionFailure failure) {
            return Verdict.undecided("with many different rows it " + failure.describe());
        }
    }

    @Override
    Optional<String> whyNotApplicable() {
        return session.abilities().whyNoRetract();
    }

    @Override
    List<Class<?>> restsOn() {
        List<Class<?>> laws =
                new ArrayList<>(
                        List.of(Retraction.class, AccumulatorSerialization.class, DataViews.class));
        laws.addAll(hasTwoPhases() ? OF_TWO_PHASES : List.of());
        return laws;
    }

    private boolean hasTwoPhases() {
        return session.abilities().merges()
                && !session.aggregate().isTable()
                && OF_TWO_PHASES.stream().noneMatch(session.options()::ignores);
    }

    /** Doubles the rows that have passed through, for as long as the state keeps growing. */
    private Verdict turnOver(RowSeries series, boolean inTwoPhases) {
        MeteredGroup group = new MeteredGroup(session);
        group.applyAsBundle(Scenario.inserting(series.between(0, LIVE_ROWS)).steps());
        TextTable sizes = new TextTable();
        sizes.add("rows retracted", "rows in the group", "bytes of state");
        long before = group.stateBytes();
        addRow(sizes, 0, before);
        long growth = 0;
        long earlierGrowth = 0;
        Budget.Timer timer = session.budget().start(Budget.Work.TURNOVER);
        for (int gone = 0, look = FIRST_LOOK; look <= LAST_LOOK; gone = look, look *= 2) {
            if (inTwoPhases) {
                // Each row has to meet its retraction in merge, not in the local accumulator.
                List<List<Step>> bundles = new ArrayList<>();
                for (int row = gone; row < look; row += LIVE_ROWS) {
                    bundles.add(replacing(series, row, row + LIVE_ROWS));
                }
                group.mergeBundles(bundles);
            } else {
                group.applyAsBundle(replacing(series, gone, look));
            }
            long size = group.stateBytes();
            earlierGrowth = growth;
            growth = size - before;
            if (gone > 0 && growth < (look - gone) / ROWS_PER_BYTE) {
                return Verdict.PASSED;
            }
            before = size;
            if (Integer.numberOfTrailingZeros(LAST_LOOK / look) % 4 == 0) {
                addRow(sizes, look, size);
            }
            if (look >= ENOUGH && look < LAST_LOOK && timer.isSpent()) {
                break;
            }
        }
        // A leak doubles along with the rows. State that slows down is nearing a bound.
        if (2 * growth < 3 * earlierGrowth) {
            return Verdict.PASSED;
        }
        String where = inTwoPhases ? " in two-phase aggregation." : ".";
        return Verdict.of(
                broken("keeps state for rows that are gone" + where).note(sizes.toString()));
    }

    /** Each new row pushes out the oldest. */
    private static List<Step> replacing(RowSeries series, int first, int end) {
        List<Step> steps = new ArrayList<>();
        for (int row = first; row < end; row++) {
            steps.add(new Step(RowKind.INSERT, series.at(row + LIVE_ROWS), 0));
            steps.add(new Step(RowKind.DELETE, series.at(row), 0));
        }
        return steps;
    }

    private static void addRow(TextTable sizes, int retracted, long bytes) {
        sizes.add(
                String.format(Locale.ROOT, "%,d", retracted),
                String.valueOf(LIVE_ROWS),
                String.format(Locale.ROOT, "%,d", bytes));
    }
}
