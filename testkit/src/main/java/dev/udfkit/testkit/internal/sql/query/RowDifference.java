package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs off two tables in any order, allowing for the last digits of floating-point numbers. */
public final class RowDifference {
    /** Sorting can miss partners among rows that are all but equal. So few are searched in full. */
    private static final int MOST_SEARCHED = 1000;

    private final Closeness closeness;
    private final List<Struct> missing = new ArrayList<>();
    private final List<Struct> unexpected = new ArrayList<>();
    private final List<Struct> matched = new ArrayList<>();

    public RowDifference(List<Struct> expected, List<Struct> actual, Closeness closeness) {
        this.closeness = closeness;
        Map<Struct, Integer> open = new HashMap<>();
        expected.forEach(row -> open.merge(row, 1, Integer::sum));
        List<Candidate> rest = new ArrayList<>();
        for (Struct row : actual) {
            if (takeOne(open, row)) {
                matched.add(row);
            } else {
                rest.add(new Candidate(row, false));
            }
        }
        for (Struct row : expected) {
            if (takeOne(open, row)) {
                rest.add(new Candidate(row, true));
            }
        }
        Map<Optional<Object>, List<Candidate>> byShape = new LinkedHashMap<>();
        rest.forEach(
                row -> byShape.computeIfAbsent(row.shape, shape -> new ArrayList<>()).add(row));
        byShape.values().forEach(rows -> separate(rows, 0));
    }

    public boolean isEmpty() {
        return missing.isEmpty() && unexpected.isEmpty();
    }

    /** As in "1 missing, 2 unexpected". */
    public String summary() {
        return String.format(
                Locale.ROOT, "%,d missing, %,d unexpected", missing.size(), unexpected.size());
    }

    public RowTable asTable(List<String> columns) {
        return new RowTable(columns)
                .add("missing", missing)
                .add("unexpected", unexpected)
                .add("as expected", matched);
    }

    private static boolean takeOne(Map<Struct, Integer> counts, Struct row) {
        int count = counts.getOrDefault(row, 0);
        if (count > 0) {
            counts.put(row, count - 1);
        }
        return count > 0;
    }

    /** Cuts the rows wherever one of their numbers leaves a gap, since no pair spans it. */
    private void separate(List<Candidate> rows, int firstNumber) {
        for (int number = firstNumber; number < rows.get(0).numbers.size(); number++) {
            List<List<Candidate>> clusters = clusters(rows, number);
            if (clusters.size() > 1) {
                for (List<Candidate> cluster : clusters) {
                    separate(cluster, number + 1);
                }
                return;
            }
        }
        pair(rows);
    }

    private List<List<Candidate>> clusters(List<Candidate> rows, int number) {
        rows.sort(Comparator.comparingDouble(row -> row.numbers.get(number).doubleValue()));
        List<List<Candidate>> clusters = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            if (i == 0
                    || !closeness.matches(
                            rows.get(i - 1).numbers.get(number), rows.get(i).numbers.get(number))) {
                clusters.add(new ArrayList<>());
            }
            clusters.get(clusters.size() - 1).add(rows.get(i));
        }
        return clusters;
    }

    /** In sorted order, a row's partner is the oldest of the other side that still waits. */
    private void pair(List<Candidate> rows) {
        int widest = widestNumber(rows);
        if (widest >= 0) {
            rows.sort(Comparator.comparingDouble(row -> row.numbers.get(widest).doubleValue()));
        }
        Deque<Candidate> waiting = new ArrayDeque<>();
        List<Candidate> alone = new ArrayList<>();
        for (Candidate row : rows) {
            while (!waiting.isEmpty()
                    && waiting.element().isExpected != row.isExpected
                    && !fit(waiting.element(), row)) {
                alone.add(waiting.remove());
            }
            if (waiting.isEmpty() || waiting.element().isExpected == row.isExpected) {
                waiting.add(row);
            } else {
                waiting.remove();
                matched.add(row.row);
            }
        }
        alone.addAll(waiting);
        search(alone, widest >= 0 && alone.size() <= MOST_SEARCHED);
    }

    private void search(List<Candidate> rows, boolean inFull) {
        List<Candidate> actual = rows.stream().filter(row -> !row.isExpected).collect(toList());
        for (Candidate row : rows) {
            if (row.isExpected) {
                Optional<Candidate> partner =
                        inFull
                                ? actual.stream().filter(other -> fit(row, other)).findFirst()
                                : Optional.empty();
                partner.ifPresent(actual::remove);
                (partner.isPresent() ? matched : missing).add(row.row);
            }
        }
        actual.forEach(row -> unexpected.add(row.row));
    }

    private boolean fit(Candidate a, Candidate b) {
        return closeness.matches(a.numbers, b.numbers);
    }

    /** The number that tells these rows apart best, or -1 if they have none. */
    private static int widestNumber(List<Candidate> rows) {
        return IntStream.range(0, rows.get(0).numbers.size())
                .boxed()
                .max(Comparator.comparingDouble(number -> relativeSpread(rows, number)))
                .orElse(-1);
    }

    private static double relativeSpread(List<Candidate> rows, int number) {
        DoubleSummaryStatistics range =
                rows.stream()
                        .mapToDouble(row -> row.numbers.get(number).doubleValue())
                        .summaryStatistics();
        return (range.getMax() - range.getMin())
                / Math.max(Double.MIN_NORMAL, Math.max(range.getMax(), -range.getMin()));
    }

    /** A row taken apart into its finite floating-point numbers and all the rest. */
    private static final class Candidate {
        final Struct row;
        final boolean isExpected;
        final List<Number> numbers = new ArrayList<>();
        final Optional<Object> shape;

        Candidate(Struct row, boolean isExpected) {
            this.row = row;
            this.isExpected = isExpected;
            this.shape = shapeOf(row);
        }

        private Optional<Object> shapeOf(@Nullable Object value) {
            if ((value instanceof Double || value instanceof Float)
                    && Double.isFinite(((Number) value).doubleValue())) {
                numbers.add((Number) value);
                return Optional.of(Number.class);
            } else if (value instanceof Struct) {
                return shapeOf(((Struct) value).fields());
            } else if (value instanceof Map) {
                return shapeOf(
                        ((Map<?, ?>) value)
                                .entrySet().stream()
                                        .sorted(
                                                Comparator.comparing(
                                                        entry -> ValueText.of(entry.getKey())))
                                        .map(
                                                entry ->
                                                        Arrays.asList(
                                                                entry.getKey(), entry.getValue()))
                                        .collect(toList()));
            } else if (value instanceof List) {
                List<Optional<Object>> shapes = new ArrayList<>();
                ((List<?>) value).forEach(element -> shapes.add(shapeOf(element)));
                return Optional.of(shapes);
            }
            return Optional.ofNullable(value);
        }
    }
}
