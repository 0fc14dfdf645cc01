package dev.udfkit.testkit.internal.sql.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps of all the tables that a job scans, in one order. A position is a number of steps that
 * have been played.
 */
public final class Timeline {
    /** Each costs a checkpoint, so a longer script is played several steps at a time. */
    private static final int MOST_PAUSES = 50;

    /** Tables take turns. A turn is long enough to fill a mini-batch. */
    private static final int SHORTEST_TURN = 3;

    private final Set<DeclaredTable> tables;
    private final List<Entry> entries = new ArrayList<>();
    private final int stride;

    /** Each table's clock starts at 0, and steps at an earlier time come first. */
    Timeline(Map<DeclaredTable, List<TableStep>> scripts) {
        tables = scripts.keySet();
        int steps = scripts.values().stream().mapToInt(List::size).sum();
        stride = Math.max(1, (steps + MOST_PAUSES - 1) / MOST_PAUSES);
        int turn = Math.max(SHORTEST_TURN, stride);
        scripts.forEach(
                (table, moves) -> {
                    long clock = 0;
                    int sinceElapse = 0;
                    for (int i = 0; i < moves.size(); i++) {
                        TableStep move = moves.get(i);
                        if (move.elapsed != null) {
                            clock += move.elapsed.toMillis();
                            sinceElapse = 0;
                        }
                        entries.add(new Entry(table, move, i + 1, clock, sinceElapse++ / turn));
                    }
                });
        entries.sort(
                Comparator.<Entry>comparingLong(entry -> entry.clock)
                        .thenComparingInt(entry -> entry.turn));
    }

    public int size() {
        return entries.size();
    }

    public boolean hasSeveralTables() {
        return tables.size() > 1;
    }

    public boolean hasEventTime() {
        return tables.stream().anyMatch(table -> !table.schema.getWatermarkSpecs().isEmpty());
    }

    /** The positions after every step, or after every few of a long script. */
    public NavigableSet<Integer> steps() {
        return positions(i -> (i + 1) % stride == 0 || i + 1 == size() || endsTurn(i));
    }

    /** Whether a table's script ends by saying what time it is. */
    public boolean endsWithWatermark() {
        Map<DeclaredTable, TableStep> last = new HashMap<>();
        entries.stream()
                .filter(entry -> !entry.move.events.isEmpty())
                .forEach(entry -> last.put(entry.table, entry.move));
        return last.values().stream().anyMatch(TableStep::isWatermark);
    }

    /** The step that leads to this position, as in "step 2 of visits, +I("a")". */
    public String describe(int position) {
        Entry entry = entries.get(position - 1);
        return "step " + entry.number + " of " + entry.table + ", " + entry.move;
    }

    public Stream<Struct> rows() {
        return entries.stream()
                .flatMap(entry -> entry.move.events.stream())
                .filter(Event::isRow)
                .map(Event::values);
    }

    boolean hasCues() {
        return entries.stream().anyMatch(entry -> entry.move.events.isEmpty());
    }

    NavigableSet<Integer> crashes() {
        return positions(i -> entries.get(i).move.isCrash());
    }

    /** Where a run must pause to keep to this order, and to act on the script's cues. */
    NavigableSet<Integer> turns() {
        return positions(i -> entries.get(i).move.events.isEmpty() || endsTurn(i));
    }

    Duration clockAt(int position) {
        return Duration.ofMillis(position == 0 ? 0 : entries.get(position - 1).clock);
    }

    /** Every table's source stops at every pause. */
    Map<DeclaredTable, List<Event>> events(Set<Integer> pauses) {
        Map<DeclaredTable, List<Event>> events = new HashMap<>();
        tables.forEach(table -> events.put(table, new ArrayList<>()));
        for (int position = 0; position <= size(); position++) {
            if (pauses.contains(position)) {
                events.values().forEach(script -> script.add(Event.PAUSE));
            }
            if (position < size()) {
                Entry entry = entries.get(position);
                requireNonNull(events.get(entry.table)).addAll(entry.move.events);
            }
        }
        return events;
    }

    private boolean endsTurn(int index) {
        return index + 1 < size() && !entries.get(index + 1).table.equals(entries.get(index).table);
    }

    private NavigableSet<Integer> positions(IntPredicate afterIndex) {
        return IntStream.range(0, size())
                .filter(afterIndex)
                .mapToObj(i -> i + 1)
                .collect(toCollection(TreeSet::new));
    }

    private static final class Entry {
        final DeclaredTable table;
        final TableStep move;
        final int number;
        final long clock;
        final int turn;

        Entry(DeclaredTable table, TableStep move, int number, long clock, int turn) {
            this.table = table;
            this.move = move;
            this.number = number;
            this.clock = clock;
            this.turn = turn;
        }
    }
}
