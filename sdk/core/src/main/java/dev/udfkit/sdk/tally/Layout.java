package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.tree.Forest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.flink.table.api.dataview.MapView;

/**
 * Where a function's tallies lie in the state of a group. They go by name, so the order of their
 * declarations does not matter.
 */
final class Layout {
    private final String function;
    private final List<Tally> tallies;
    private final byte[] header;
    private final byte[] empty;
    private final int trees;
    private final Retention retention = new Retention();

    Layout(String function, List<Tally> declared) {
        this.function = function;
        this.tallies = new ArrayList<>(declared);
        tallies.sort(Comparator.comparing(tally -> tally.entry.name));
        this.header =
                Directory.write(
                        tallies.stream().map(tally -> tally.entry).collect(Collectors.toList()));
        List<byte[]> contents = new ArrayList<>();
        int tree = 0;
        for (Tally tally : tallies) {
            tally.cell = header.length + Cells.NEXT * contents.size();
            tally.tree = tree;
            contents.addAll(tally.entry.kind.emptyCells());
            tree += tally.entry.kind.trees;
        }
        this.empty = Cells.of(header, contents);
        this.trees = tree;
    }

    String function() {
        return function;
    }

    Retention retention() {
        return retention;
    }

    boolean isPaged() {
        return trees > 0;
    }

    TallyAccumulator newAccumulator() {
        if (isPaged()) {
            return new PagedTallyAccumulator(
                    empty, new byte[Forest.ROOTS_PER_TREE * trees][], new MapView<>());
        }
        TallyAccumulator accumulator = new TallyAccumulator();
        accumulator.setCells(empty);
        return accumulator;
    }

    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        for (Tally tally : tallies) {
            tally.merge(accumulator, other);
        }
    }

    /** Returns stored cells in this layout, or fails if they do not have what it needs. */
    byte[] adopt(byte[] cells) {
        return cells.length >= header.length
                        && Arrays.equals(cells, 0, header.length, header, 0, header.length)
                ? cells
                : migrate(cells);
    }

    private byte[] migrate(byte[] cells) {
        Map<String, Directory.Entry> stored = new TreeMap<>();
        Map<String, List<byte[]>> contents = new TreeMap<>();
        List<Directory.Entry> entries = Directory.read(cells);
        int cell = Directory.headerLength(cells);
        for (Directory.Entry entry : entries) {
            List<byte[]> own = new ArrayList<>();
            for (; own.size() < entry.kind.cells(); cell += Cells.NEXT) {
                own.add(Cells.content(cells, cell));
            }
            stored.put(entry.name, entry);
            contents.put(entry.name, own);
        }
        List<String> changes = obstacles(stored);
        if (!changes.isEmpty()) {
            throw new IllegalStateException(
                    String.format(
                            "%s cannot go on from its stored state: %s."
                                    + " Declare the tallies as they were, or start without the savepoint."
                                    + " See docs/tallies.md#restoring in udfkit.",
                            function, String.join("; ", changes)));
        }
        contents.keySet().removeAll(stored.keySet());
        return Cells.of(
                header,
                contents.values().stream().flatMap(List::stream).collect(Collectors.toList()));
    }

    /** Leaves in the map the stored tallies that are no longer declared. */
    private List<String> obstacles(Map<String, Directory.Entry> stored) {
        List<String> obstacles = new ArrayList<>();
        for (Tally tally : tallies) {
            Directory.Entry old = stored.remove(tally.entry.name);
            if (old == null) {
                obstacles.add(
                        String.format(
                                "the tally '%s' is new, and has not seen the earlier rows",
                                tally.entry.name));
            } else if (!old.hasTypeOf(tally.entry)) {
                obstacles.add(
                        String.format(
                                "the tally '%s' was %s, and is now %s",
                                old.name, old.type(), tally.entry.type()));
            }
        }
        for (Directory.Entry gone : stored.values()) {
            if (gone.kind.trees > 0) {
                obstacles.add(
                        String.format(
                                "the tally '%s' is gone, and its pages would stay in state",
                                gone.name));
            }
        }
        return obstacles;
    }
}
