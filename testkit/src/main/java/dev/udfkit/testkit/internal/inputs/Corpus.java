package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.code.probe.ProbeTrace;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Keeps the runs that have done something new, and tells the found inputs. */
final class Corpus {
    private static final int MOST_KEPT = 400;
    private static final int KINDS_OF_ROW = 64;
    private static final int ROWS_OF_A_KIND = 6;

    /** While a function has given fewer answers than this, another one is news. */
    private static final int FEW_ANSWERS = 4;

    /** What fewer plain rows than one in this many reach is rare. */
    private static final int RARE = 20;

    private static final Set<Probe.Kind> MAKE_A_ROW_RARE =
            EnumSet.of(
                    Probe.Kind.LINE,
                    Probe.Kind.SWITCH,
                    Probe.Kind.OWN_CALL,
                    Probe.Kind.LIBRARY_CALL);

    final List<Run> kept = new ArrayList<>();

    private final FoundInputs foundInputs;
    private final Map<Probe, Long> outcomes = new HashMap<>();
    private final Set<String> failures = new HashSet<>();
    private final List<@Nullable Object> answers = new ArrayList<>();
    private final Map<Probe, Long> common = new HashMap<>();
    private final Map<Object, Set<Struct>> rows = new HashMap<>();
    private boolean knowsWhatIsCommon;

    Corpus(FoundInputs foundInputs) {
        this.foundInputs = foundInputs;
    }

    /** Takes the runs of plain rows, which tell what needs no guidance. */
    void seed(List<Run> plain) {
        Map<Map.Entry<Probe, Long>, Integer> counts = new HashMap<>();
        plain.forEach(
                run ->
                        run.trace
                                .outcomes()
                                .forEach(
                                        (site, ways) ->
                                                counts.merge(
                                                        Map.entry(site, ways), 1, Integer::sum)));
        counts.forEach(
                (ending, count) ->
                        common.merge(
                                ending.getKey(),
                                count * RARE >= plain.size() ? ending.getValue() : 0,
                                (a, b) -> a | b));
        plain.forEach(this::offer);
        knowsWhatIsCommon = true;
    }

    /** Whether the run is kept. */
    @CanIgnoreReturnValue
    boolean offer(Run run) {
        if (isExcusedByItsSize(run)) {
            return false;
        }
        boolean newAnswer =
                run.succeeded()
                        && answers.size() < FEW_ANSWERS
                        && !answers.contains(run.answer)
                        && answers.add(run.answer);
        boolean newFailure =
                run.failure != null
                        && failures.add(
                                run.failure.thrown().getClass()
                                        + " "
                                        + run.trace.end()
                                        + Arrays.stream(run.failure.thrown().getStackTrace())
                                                .findFirst());
        if (isRare(run) || (newAnswer && knowsWhatIsCommon)) {
            pool(run.trace.fingerprint(), run);
        }
        boolean isNew = mark(run.trace) || newAnswer || newFailure;
        if (isNew && kept.size() < MOST_KEPT) {
            kept.add(run);
            foundInputs.addScenario(run.scenario);
            return true;
        }
        return false;
    }

    /** Hands a row to the generator, up to a few of each kind. */
    void pool(Object kind, Run run) {
        if (run.succeeded()
                && run.isOfOneRow()
                && (rows.size() < KINDS_OF_ROW || rows.containsKey(kind))) {
            Set<Struct> known = rows.computeIfAbsent(kind, unused -> new HashSet<>());
            if (known.size() < ROWS_OF_A_KIND && known.add(run.row())) {
                foundInputs.addRow(run.row());
            }
        }
    }

    boolean knows(ProbeTrace trace) {
        for (Map.Entry<Probe, Long> site : trace.outcomes().entrySet()) {
            if ((site.getValue() & ~outcomes.getOrDefault(site.getKey(), 0L)) != 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether anything in the trace was new. */
    @CanIgnoreReturnValue
    boolean mark(ProbeTrace trace) {
        boolean isNew = !knows(trace);
        if (isNew) {
            trace.outcomes().forEach((site, ways) -> outcomes.merge(site, ways, (a, b) -> a | b));
        }
        return isNew;
    }

    /** Whether a comparison has been seen less, equal and greater. */
    boolean isExhausted(Probe site) {
        return site.kind() == Probe.Kind.COMPARISON
                && Long.bitCount(outcomes.getOrDefault(site, 0L)) == 3;
    }

    /** The classes outside its own code that it has called. */
    Stream<String> librariesCalled() {
        return outcomes.keySet().stream()
                .filter(site -> site.kind() == Probe.Kind.LIBRARY_CALL)
                .map(Probe::owner);
    }

    /**
     * Rows that the function takes and that have no NULL, those that see most of its code first.
     */
    List<Run> deepest(int count) {
        return kept.stream()
                .filter(
                        run ->
                                run.succeeded()
                                        && run.isOfOneRow()
                                        && !run.row().fields().contains(null))
                .sorted(Comparator.comparingInt(Run::depth).reversed())
                .limit(count)
                .collect(toList());
    }

    private boolean isRare(Run run) {
        return run.trace.outcomes().entrySet().stream()
                .anyMatch(
                        site ->
                                MAKE_A_ROW_RARE.contains(site.getKey().kind())
                                        && (site.getValue()
                                                        & ~common.getOrDefault(site.getKey(), 0L))
                                                != 0);
    }

    /** Only a small input that takes so much is worth showing to the laws, as a hang or a leak. */
    private static boolean isExcusedByItsSize(Run run) {
        List<Struct> input = run.scenario.addedRows();
        return (run.wasStopped() || (run.failure != null && run.failure.fillsTheHeap()))
                && (sizeOf(input) > ArgumentBounds.MODEST
                        || PlainValues.leaves(input).anyMatch(Bytes.class::isInstance));
    }

    /** A time asks for work only by its distance from another. */
    private static double sizeOf(List<Struct> input) {
        DoubleSummaryStatistics times =
                PlainValues.leaves(input)
                        .filter(Temporal.class::isInstance)
                        .mapToDouble(PlainValues::size)
                        .summaryStatistics();
        List<@Nullable Object> others =
                PlainValues.leaves(input)
                        .filter(leaf -> !(leaf instanceof Temporal))
                        .collect(toList());
        return Math.max(PlainValues.size(others), times.getMax() - times.getMin());
    }
}
