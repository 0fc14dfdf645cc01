package dev.udfkit.testkit.internal.laws.cost;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.scenario.DistinctValues;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Rows without end for an aggregate, as different from each other as it takes them. Any row can be
 * made again, in order to retract it.
 */
public final class RowSeries {
    /** A prime. Multiplying below it scatters the positions, and never gives one number twice. */
    private static final int NUMBERS = 1_000_003;

    private static final long STRIDE = 618_034;
    static final int ROWS_TRIED = 12;

    /** How to fill an INT after the first argument, which is often a weight or the N of a top N. */
    public enum Counts {
        UP_TO_TEN,
        DISTINCT
    }

    private final List<IntFunction<@Nullable Object>> columns;

    private RowSeries(List<IntFunction<@Nullable Object>> columns) {
        this.columns = columns;
    }

    /** Starts from a sample that the function takes, and varies each argument that it lets vary. */
    public static Optional<RowSeries> of(AggregateSession session, Counts counts) {
        Optional<RowSeries> same =
                best(
                        session,
                        session.samples().stream().map(RowSeries::repeating).collect(toList()));
        if (same.isEmpty()) {
            return same;
        }
        RowSeries series = same.get();
        Struct sample = series.at(0);
        for (int position = 0; position < sample.size(); position++) {
            List<RowSeries> varied = new ArrayList<>();
            for (IntFunction<@Nullable Object> column :
                    candidates(session, counts, sample, position)) {
                varied.add(series.with(position, column));
            }
            // What the test supplies is the data, so a refusal of it has to come to light.
            series =
                    session.options().supplies(position) && !varied.isEmpty()
                            ? varied.get(0)
                            : best(session, varied).orElse(series);
        }
        return Optional.of(series);
    }

    public Struct at(int index) {
        int number = (int) ((index + 1) * STRIDE % NUMBERS);
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        columns.forEach(column -> values.add(column.apply(number)));
        return new Struct(values);
    }

    /** The end is not included. */
    public List<Struct> between(int start, int end) {
        return IntStream.range(start, end).mapToObj(this::at).collect(toList());
    }

    private static RowSeries repeating(Struct row) {
        return new RowSeries(row.fields().stream().map(RowSeries::constant).collect(toList()));
    }

    private RowSeries with(int position, IntFunction<@Nullable Object> column) {
        List<IntFunction<@Nullable Object>> changed = new ArrayList<>(columns);
        changed.set(position, column);
        return new RowSeries(changed);
    }

    /** The first whose rows make a difference to the result, or else the first that is taken. */
    private static Optional<RowSeries> best(AggregateSession session, List<RowSeries> choices) {
        Scenario none = new Scenario(List.of());
        Object ofNoRows = session.plainFailure(none).isEmpty() ? session.plain(none) : null;
        List<RowSeries> taken = new ArrayList<>();
        for (RowSeries series : choices) {
            try {
                if (!Objects.equals(
                        ofNoRows,
                        session.plain(Scenario.inserting(series.between(0, ROWS_TRIED))))) {
                    return Optional.of(series);
                }
                taken.add(series);
            } catch (FunctionFailure refused) {
                // Another choice may do.
            }
        }
        return taken.stream().findFirst();
    }

    private static List<IntFunction<@Nullable Object>> candidates(
            AggregateSession session, Counts counts, Struct sample, int position) {
        DataType type = session.signature().argumentTypes().get(position);
        Input input = session.options().get(Options.INPUTS).get(position);
        if (session.signature().literals().containsKey(position)) {
            return List.of();
        } else if (input != null && input.form() != Input.Form.SAMPLES) {
            return List.of(supplied(session, input, position));
        }
        LogicalType logical = type.getLogicalType();
        IntFunction<@Nullable Object> few =
                number ->
                        new DistinctValues(false)
                                .of(logical, sample.get(position), number % 10 + 1);
        IntFunction<@Nullable Object> alike =
                number -> new DistinctValues(true).of(logical, sample.get(position), number);
        if (input != null) {
            return List.of(alike, supplied(session, input, position));
        } else if (counts == Counts.UP_TO_TEN
                && position > 0
                && logical.is(LogicalTypeRoot.INTEGER)) {
            return List.of(few);
        }
        return List.of(
                number -> new DistinctValues(false).of(logical, sample.get(position), number),
                alike,
                few);
    }

    private static IntFunction<@Nullable Object> supplied(
            AggregateSession session, Input input, int position) {
        DataType type = session.signature().argumentTypes().get(position);
        Literals literals = Literals.rounding(session.target().subject().classLoader());
        List<@Nullable Object> values =
                input.literals().stream()
                        .map(literal -> literals.read(literal, type))
                        .collect(toList());
        if (input.form() == Input.Form.GENERATOR) {
            Watchdog watchdog = session.target().subject().watchdog();
            return number -> {
                Random random = new Random(new SplittableRandom(number).nextLong());
                return literals.read(
                        watchdog.stage(
                                "the test's generator", () -> input.generator().apply(random)),
                        type);
            };
        } else if (input.form() != Input.Form.RANGE) {
            return number -> values.get(number % values.size());
        } else if (values.get(0) instanceof Number) {
            BigDecimal least = new BigDecimal(String.valueOf(values.get(0)));
            BigDecimal span = new BigDecimal(String.valueOf(values.get(1))).subtract(least);
            int scale = type.getLogicalType().is(LogicalTypeFamily.INTEGER_NUMERIC) ? 0 : 9;
            return number ->
                    literals.read(
                            least.add(
                                    span.multiply(BigDecimal.valueOf(number))
                                            .divide(
                                                    BigDecimal.valueOf(NUMBERS),
                                                    scale,
                                                    RoundingMode.HALF_UP)),
                            type);
        }
        return number -> session.samples().get(number % session.samples().size()).get(position);
    }

    private static IntFunction<@Nullable Object> constant(@Nullable Object value) {
        return number -> value;
    }
}
