package dev.udfkit.testkit.internal.sql.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Projection;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.query.JobOutput;
import dev.udfkit.testkit.internal.sql.query.ResultTable;
import dev.udfkit.testkit.internal.sql.query.RowDifference;
import dev.udfkit.testkit.internal.sql.query.RowTable;
import dev.udfkit.testkit.internal.sql.query.Timeline;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** An undisturbed run, which other runs must end like, except in columns that chance fills. */
final class Baseline {
    /** Sums in another order differ by about this much of the largest number that went in. */
    private static final double ROUNDING = 1e-12;

    final JobOutput calm;
    private final Closeness closeness;
    private final Map<DeclaredTable, Set<String>> openColumns = new LinkedHashMap<>();
    private final Timeline input;

    Baseline(JobOutput calm, Timeline input) {
        this.calm = calm;
        this.input = input;
        this.closeness =
                new Closeness(
                        ROUNDING
                                * input.rows()
                                        .mapToDouble(
                                                row ->
                                                        PlainValues.magnitude(
                                                                row, PlainValues::isFloatingPoint))
                                        .filter(Double::isFinite)
                                        .max()
                                        .orElse(0));
    }

    /** Excuses the same columns. */
    Baseline withRun(JobOutput other) {
        Baseline changed = new Baseline(other, input);
        changed.openColumns.putAll(openColumns);
        return changed;
    }

    /** Another undisturbed run shows which columns the query does not fix. */
    void excuseWhatDiffersIn(JobOutput other) {
        for (DeclaredTable sink : calm.sinks()) {
            ResultTable expected = calm.table(sink);
            for (String column : expected.layout.names()) {
                if (!compare(expected, other.table(sink), List.of(column)).isEmpty()) {
                    openColumns.computeIfAbsent(sink, key -> new LinkedHashSet<>()).add(column);
                }
            }
        }
    }

    List<String> excusedColumns() {
        return openColumns.values().stream().flatMap(Set::stream).collect(toList());
    }

    /** Whether any column is left to compare. */
    boolean fixesSomething() {
        return calm.sinks().stream().anyMatch(sink -> !fixedColumns(sink).isEmpty());
    }

    Optional<Deviation> atEnd(JobOutput run) {
        return first(calm::table, run::table);
    }

    Optional<Deviation> at(int position, JobOutput run) {
        return first(sink -> calm.tableAt(sink, position), sink -> run.tableAt(sink, position));
    }

    private Optional<Deviation> first(
            Function<DeclaredTable, ResultTable> expected,
            Function<DeclaredTable, ResultTable> actual) {
        for (DeclaredTable sink : calm.sinks()) {
            List<String> columns = fixedColumns(sink);
            RowDifference difference = compare(expected.apply(sink), actual.apply(sink), columns);
            if (!columns.isEmpty() && !difference.isEmpty()) {
                return Optional.of(new Deviation(sink, difference.asTable(columns)));
            }
        }
        return Optional.empty();
    }

    private List<String> fixedColumns(DeclaredTable sink) {
        List<String> columns = new ArrayList<>(RowLayout.written(sink.schema).names());
        columns.removeAll(openColumns.getOrDefault(sink, Set.of()));
        return columns;
    }

    /** A retraction that one side has too many counts as a row of the other. */
    private RowDifference compare(ResultTable expected, ResultTable actual, List<String> columns) {
        Projection picked = Projection.between(expected.layout.names(), columns);
        return new RowDifference(
                both(expected.rows(), actual.strayRetractions(), picked),
                both(actual.rows(), expected.strayRetractions(), picked),
                closeness);
    }

    private static List<Struct> both(List<Struct> first, List<Struct> second, Projection picked) {
        return Stream.concat(first.stream(), second.stream()).map(picked::of).collect(toList());
    }

    /** How one table differs. */
    static final class Deviation {
        final String subject;
        final RowTable rows;

        Deviation(DeclaredTable sink, RowTable rows) {
            this.subject = sink.isResultOfSelect() ? "The result" : "The sink " + sink;
            this.rows = rows;
        }
    }
}
