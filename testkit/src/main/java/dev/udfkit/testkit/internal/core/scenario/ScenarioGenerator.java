package dev.udfkit.testkit.internal.core.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes scenarios for one signature. The same seed gives the same scenarios. */
public final class ScenarioGenerator {
    /** Up to here, multiples of a quarter have exact sums and squares. */
    private static final double TAME_LIMIT = 1_000_001;

    private final List<ArgumentValues> arguments = new ArrayList<>();
    private final Target target;
    private final FoundInputs foundInputs;
    private final Everyday everyday;
    private final boolean roundsInFloatingPoint;

    /** Present for a process table function. */
    private final @Nullable TimelineWriter timelines;

    /** Throws {@link Misfit} if the test's own values do not fit the overload. */
    public ScenarioGenerator(Target target, Options options, FoundInputs foundInputs) {
        this.target = target;
        this.foundInputs = foundInputs;
        CodeConstants constants = new CodeConstants(target.subject().code());
        for (int position = 0; position < target.signature().arguments().size(); position++) {
            arguments.add(new ArgumentValues(target, position, options, constants));
        }
        everyday = new Everyday(target, options, constants);
        roundsInFloatingPoint = target.signature().accumulatesInFloatingPoint();
        timelines =
                target instanceof ProcessTarget ? new TimelineWriter((ProcessTarget) target) : null;
    }

    /** Most scenarios are short. One in four has dozens of steps, and one in fifty has hundreds. */
    public Scenario next(Random random, Shape shape) {
        boolean wild = mayBeWild(shape) && random.nextInt(3) == 0;
        boolean nulls =
                shape.nulls == Shape.Nulls.MANY
                        || (shape.nulls == Shape.Nulls.SOME && random.nextBoolean());
        boolean residues = shape.residues && roundsInFloatingPoint && random.nextInt(6) == 0;
        Draw draw = residues ? Draw.ofTenths(random) : new Draw(random, wild, nulls);
        if (timelines != null) {
            return choosing(timelines.write(rowsOfATimeline(draw, shape), random), shape, random);
        }
        int length =
                Math.min(
                        shape.maxSteps,
                        draw.oneIn(50)
                                ? draw.between(100, 300)
                                : draw.between(1, draw.oneIn(4) ? 32 : 7));
        StepWriter steps = new StepWriter(draw, length, rows(draw, shape, length));
        if (residues) {
            steps.fillThenEmpty();
        } else if (!shape.retractions) {
            steps.insertOnly();
        } else if (random.nextInt(4) < (length >= 100 ? 3 : length > 7 ? 2 : 1)) {
            steps.fillThenDrain();
        } else {
            steps.interleave();
        }
        return choosing(steps.written(), shape, random);
    }

    /**
     * Takes on what the search has found for another version of the function, as far as its rows
     * can be converted.
     */
    public void adopt(ScenarioGenerator other, Function<Struct, Optional<Struct>> convert) {
        other.foundInputs.rows.forEach(row -> convert.apply(row).ifPresent(foundInputs::addRow));
        for (Scenario scenario : other.foundInputs.scenarios) {
            Scenario converted =
                    scenario.withSteps(
                            scenario.steps().stream()
                                    .flatMap(
                                            step ->
                                                    convert
                                                            .apply(step.row())
                                                            .map(step::withRow)
                                                            .stream())
                                    .collect(toList()));
            if (converted.size() > 0) {
                foundInputs.addScenario(converted);
            }
        }
        if (other.manyRows().size() > manyRows().size()) {
            foundInputs.setManyRows(
                    other.manyRows().stream()
                            .flatMap(row -> convert.apply(row).stream())
                            .collect(toList()));
        }
    }

    /** The scenarios that the found inputs has kept, as far as they can take this shape. */
    public Stream<Scenario> kept(Random random, Shape shape) {
        Stream<List<Step>> bounded =
                foundInputs.scenarios.stream()
                        .map(
                                scenario ->
                                        shape.retractions || timelines != null
                                                ? scenario
                                                : scenario.asInserts())
                        .filter(scenario -> scenario.size() <= shape.maxSteps)
                        .map(
                                scenario ->
                                        scenario.steps().stream()
                                                .map(
                                                        step ->
                                                                step.withRow(
                                                                        foundInputs.bounded(
                                                                                step.row())))
                                                .collect(toCollection(ArrayList::new)));
        Stream<List<Step>> beyond =
                foundInputs.unbounded.stream()
                        .map(row -> new ArrayList<>(List.of(new Step(RowKind.INSERT, row, 0))));
        return Stream.concat(bounded, beyond)
                .filter(steps -> steps.stream().allMatch(step -> suits(step.row(), shape)))
                .map(
                        steps -> {
                            if (steps.size() == 1 && shape.retractions) {
                                steps.add(new Step(RowKind.DELETE, steps.get(0).row(), 1));
                            }
                            return choosing(steps, shape, random);
                        });
    }

    /** Scenarios of many distinct rows, however few steps the shape has otherwise. */
    public Stream<Scenario> large(Random random, Shape shape) {
        List<Struct> rows =
                foundInputs.manyRows().stream()
                        .filter(
                                row ->
                                        admits(row)
                                                && (shape.nulls != Shape.Nulls.NONE
                                                        || !hasGeneratedNull(row)))
                        .collect(toList());
        return LargeGroups.of(rows, shape.retractions, random)
                .map(
                        steps ->
                                timelines == null
                                        ? steps
                                        : timelines.write(new Scenario(steps).addedRows(), random))
                .map(steps -> choosing(steps, shape, random));
    }

    /** A few rows without NULLs, to try a method on. */
    public List<Struct> sampleRows() {
        Random random = new Random(0);
        Shape shape = Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(1);
        return Stream.generate(() -> next(random, shape).steps().get(0).row())
                .limit(20)
                .collect(toList());
    }

    /** Different rows of the main path, more of them than any threshold in the code. */
    public List<Struct> manyRows() {
        return foundInputs.manyRows();
    }

    public Everyday everyday() {
        return everyday;
    }

    /** Different everyday rows, first those near what the search has kept. */
    public List<Struct> everydayRows(int most) {
        Random random = Seed.randomFor("everyday");
        Shape shape = Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(1);
        return Stream.of(
                        foundInputs.scenarios.stream()
                                .flatMap(scenario -> scenario.addedRows().stream().limit(1)),
                        foundInputs.rows.stream(),
                        Stream.generate(() -> next(random, shape).steps().get(0).row())
                                .limit(2L * most))
                .reduce(Stream::concat)
                .orElseThrow()
                .flatMap(row -> nearestEveryday(row).stream())
                .distinct()
                .limit(most)
                .collect(toList());
    }

    /** Empty if there is none, or if that would be beyond the bounds. */
    public Optional<Struct> nearestEveryday(Struct row) {
        return everyday.nearest(row)
                .filter(near -> admits(near) && foundInputs.bounded(near).equals(near));
    }

    /** Whether there is something to work on: a row without NULLs, and for an aggregate two. */
    public boolean isSubstantial(Scenario scenario) {
        int needed = target.kind().takesGroups() ? 2 : 1;
        for (Step step : scenario.steps()) {
            boolean complete = true;
            for (int i = 0; i < arguments.size(); i++) {
                complete &= step.row().get(i) != null || !arguments.get(i).addsNulls;
            }
            if (complete && --needed == 0) {
                return true;
            }
        }
        return false;
    }

    /** The places in the row that the test leaves free to vary. */
    public List<Slot> slots(Struct row) {
        List<Slot> slots = new ArrayList<>();
        arguments.forEach(argument -> argument.addSlots(row, slots));
        return slots;
    }

    /** Whether the test has chosen the argument's values or bounded them. */
    public boolean isOfTheTest(int position) {
        return arguments.get(position).isOfTheTest;
    }

    /** The row with a new draw for each argument whose values the test has chosen or bounded. */
    public Struct withOthersOfTheTest(Struct row, Random random) {
        Struct changed = row;
        for (int i = 0; i < row.size(); i++) {
            ArgumentValues argument = arguments.get(i);
            changed =
                    argument.isOfTheTest
                            ? changed.with(i, argument.domain.draw(new Draw(random, false, false)))
                            : changed;
        }
        return changed;
    }

    /** Whether it holds a NULL that is not one of the test's own values. */
    public boolean hasGeneratedNull(Struct row) {
        return IntStream.range(0, row.size())
                .anyMatch(i -> arguments.get(i).varies && PlainValues.hasNull(row.get(i)));
    }

    /** Whether the row keeps to the test's ranges. */
    public boolean admits(Struct row) {
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            if (value != null && !arguments.get(i).domain.holds(value)) {
                return false;
            }
        }
        return true;
    }

    /** Whether laws that reorder arithmetic can take the row. */
    public boolean causesNoRounding(Struct row) {
        return suits(row, Shape.INSERTS);
    }

    List<?> simpler(int position, @Nullable Object value) {
        ArgumentValues argument = arguments.get(position);
        if (timelines != null && position == ProcessCall.TIME) {
            return TimelineWriter.simpler((Long) requireNonNull(value));
        } else if (value == null) {
            // A NULL that does not matter would take the blame.
            return argument.addsNulls
                    ? Collections.singletonList(
                            argument.domain.draw(new Draw(new Random(0), false, false)))
                    : List.of();
        }
        return argument.domain.simpler(value);
    }

    /**
     * Rows that have got far together once are likely to do so at other times, and among others.
     */
    private List<Struct> rowsOfATimeline(Draw draw, Shape shape) {
        int length = Math.min(shape.maxSteps, TimelineWriter.length(draw));
        List<Struct> rows =
                Stream.generate(rows(draw, shape, length))
                        .limit(length)
                        .collect(toCollection(ArrayList::new));
        List<Scenario> kept = foundInputs.scenarios;
        if (length > 1 && !kept.isEmpty() && draw.oneIn(2)) {
            Scenario deep =
                    kept.get(
                            Math.max(
                                    draw.random.nextInt(kept.size()),
                                    draw.random.nextInt(kept.size())));
            List<Struct> known =
                    Timelines.keeping(deep, Timelines::isRow).addedRows().stream()
                            .filter(row -> suits(row, shape))
                            .map(foundInputs::bounded)
                            .collect(toList());
            if (known.size() > 1) {
                List<Struct> others =
                        List.copyOf(rows.subList(0, draw.random.nextInt(Math.min(length, 4))));
                rows = new ArrayList<>(known);
                for (int repeats = draw.random.nextInt(known.size() < length ? length : 2);
                        repeats > 0;
                        repeats--) {
                    rows.add(draw.random.nextInt(rows.size() + 1), draw.pick(known));
                }
                for (Struct other : others) {
                    rows.add(draw.random.nextInt(rows.size() + 1), other);
                }
            }
        }
        return rows.subList(0, Math.min(rows.size(), shape.maxSteps));
    }

    private Supplier<Struct> rows(Draw draw, Shape shape, int length) {
        IntSupplier poolSize = () -> draw.oneIn(length > 7 ? 2 : 6) ? length : draw.between(1, 4);
        List<List<@Nullable Object>> pools = new ArrayList<>();
        arguments.forEach(argument -> pools.add(argument.pool(draw, poolSize.getAsInt())));
        List<Struct> guided = new ArrayList<>();
        if (!foundInputs.rows.isEmpty() && draw.oneIn(2)) {
            for (int left = poolSize.getAsInt(); left > 0; left--) {
                guided.add(draw.pick(foundInputs.rows));
            }
            guided.removeIf(row -> !suits(row, shape));
        }
        boolean mixed = !guided.isEmpty() && draw.oneIn(3);
        return () ->
                foundInputs.bounded(
                        guided.isEmpty() || (mixed && draw.oneIn(2))
                                ? rowFrom(pools, draw)
                                : draw.pick(guided));
    }

    private boolean mayBeWild(Shape shape) {
        return shape.numbers == Shape.Numbers.ANY
                || (shape.numbers == Shape.Numbers.SAFE && !roundsInFloatingPoint);
    }

    private boolean suits(Struct row, Shape shape) {
        IntPredicate isWild =
                i ->
                        arguments.get(i).varies
                                && !PlainValues.leaves(row.get(i))
                                        .allMatch(ScenarioGenerator::isTame);
        return (shape.nulls != Shape.Nulls.NONE || !hasGeneratedNull(row))
                && (mayBeWild(shape) || IntStream.range(0, row.size()).noneMatch(isWild))
                && admits(row);
    }

    private static boolean isTame(@Nullable Object leaf) {
        double size =
                leaf instanceof Number
                        ? ((Number) leaf).doubleValue()
                        : leaf instanceof Temporal ? PlainValues.size(leaf) : 0;
        return Math.abs(size) <= TAME_LIMIT && size * 4 == Math.rint(size * 4);
    }

    private static Scenario choosing(List<Step> steps, Shape shape, Random random) {
        Map<Choice, Integer> choices = new LinkedHashMap<>();
        shape.choices.forEach(choice -> choices.put(choice, random.nextInt(choice.options)));
        return new Scenario(steps, choices);
    }

    private static Struct rowFrom(List<List<@Nullable Object>> pools, Draw draw) {
        List<@Nullable Object> values = new ArrayList<>(pools.size());
        for (List<@Nullable Object> pool : pools) {
            values.add(draw.pick(pool));
        }
        return new Struct(values);
    }
}
