package dev.udfkit.testkit.internal.code.probe;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The lines of a function's own code, and which of them have run. */
public final class Coverage implements Serializable {
    private static final int STRETCHES_NAMED = 12;

    private final SortedMap<String, SortedMap<Integer, Boolean>> files = new TreeMap<>();

    /** False if a method is missing, since it was too large to count its lines. */
    public final boolean isWhole;

    Coverage(boolean isWhole) {
        this.isWhole = isWhole;
    }

    void add(String file, int line, boolean ran) {
        files.computeIfAbsent(file, unused -> new TreeMap<>()).merge(line, ran, Boolean::logicalOr);
    }

    /**
     * Whether each line has run, by source file. A file is named below its source root, as in
     * {@code com/example/Total.java}. Empty for classes that were compiled without line numbers.
     */
    public SortedMap<String, SortedMap<Integer, Boolean>> files() {
        return Collections.unmodifiableSortedMap(files);
    }

    public int lines() {
        return files.values().stream().mapToInt(Map::size).sum();
    }

    /** Each as in "Total.java:12". */
    public List<String> linesNotRun() {
        List<String> lines = new ArrayList<>();
        files.forEach(
                (file, ran) ->
                        ran.keySet().stream()
                                .filter(line -> !Boolean.TRUE.equals(ran.get(line)))
                                .forEach(line -> lines.add(nameOf(file) + ":" + line)));
        return lines;
    }

    public int linesRun() {
        return lines() - linesNotRun().size();
    }

    /** Whether more than a fifth of the lines have not run. */
    public boolean isPoor() {
        return 5 * linesRun() < 4 * lines();
    }

    /** As in "ran 9 of 12 lines; not run: Total.java:14-15, 20". */
    @Override
    public String toString() {
        if (linesRun() == lines()) {
            return lines() == 1
                    ? "ran its 1 line"
                    : "ran all " + String.format(Locale.ROOT, "%,d lines", lines());
        }
        List<String> stretches = new ArrayList<>();
        files.forEach((file, ran) -> stretches.addAll(stretchesNotRun(nameOf(file), ran)));
        return String.format(
                Locale.ROOT,
                "ran %,d of %,d line%s; not run: %s%s",
                linesRun(),
                lines(),
                lines() == 1 ? "" : "s",
                stretches.stream().limit(STRETCHES_NAMED).collect(joining(", ")),
                stretches.size() > STRETCHES_NAMED ? ", and more" : "");
    }

    private static List<String> stretchesNotRun(String name, SortedMap<Integer, Boolean> ran) {
        List<String> stretches = new ArrayList<>();
        int start = 0;
        for (Map.Entry<Integer, Boolean> line : ran.entrySet()) {
            if (line.getValue()) {
                start = 0;
            } else if (start == 0) {
                start = line.getKey();
                stretches.add(String.valueOf(start));
            } else {
                stretches.set(stretches.size() - 1, start + "-" + line.getKey());
            }
        }
        if (!stretches.isEmpty()) {
            stretches.set(0, name + ":" + stretches.get(0));
        }
        return stretches;
    }

    private static String nameOf(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }
}
