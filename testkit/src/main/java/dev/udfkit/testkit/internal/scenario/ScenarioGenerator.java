package dev.udfkit.testkit.internal.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.function.Input;
import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Target;
import dev.udfkit.testkit.internal.function.Watchdog;
import dev.udfkit.testkit.internal.report.Inconclusive;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Makes scenarios for one signature. The same seed gives the same scenarios. */
public final class ScenarioGenerator {
    private final List<Argument> arguments = new ArrayList<>();
    private final Target target;
    private final boolean roundsInFloatingPoint;

    /** Throws {@link Misfit} if the test's own values do not fit the overload. */
    public ScenarioGenerator(Target target, Options options) {
        this.target = target;
        CodeConstants constants = new CodeConstants(target.subject());
        for (DataType type : target.signature().argumentTypes()) {
            int position = arguments.size();
            Input input = options.get(Options.INPUTS).get(position);
            boolean nulls =
                    target.kind() != Kind.STREAM_AGGREGATE
                            && !options.get(Options.NEVER_NULL).containsKey(position);
            if (input != null && options.supplies(position)) {
                arguments.add(new Argument(supplied(input, type), false));
                continue;
            }
            Domain domain =
                    new Domains(constants, nulls)
                            .of(type.getLogicalType())
                            .orElseThrow(() -> needsValues(target.name(), position, type));
            if (input != null) {
                List<@Nullable Object> ends = read(input, type);
                domain = new RangeDomain(domain, ends.get(0), ends.get(1));
            }
            arguments.add(new Argument(domain, nulls && type.getLogicalType().isNullable()));
        }
        roundsInFloatingPoint = target.signature().accumulatesInFloatingPoint();
    }

    /** Most scenarios are short. One in four has dozens of steps, and one in fifty has hundreds. */
    public Scenario next(Random random, Shape shape) {
        boolean wild =
                (shape.numbers == Shape.Numbers.ANY
                                || (shape.numbers == Shape.Numbers.SAFE && !roundsInFloatingPoint))
                        && random.nextInt(3) == 0;
        boolean nulls =
                shape.nulls == Shape.Nulls.MANY
                        || (shape.nulls == Shape.Nulls.SOME && random.nextBoolean());
        Draw draw = new Draw(random, wild, nulls);
        int length =
                Math.min(
                        shape.maxSteps,
                        draw.oneIn(50)
                                ? draw.between(100, 300)
                                : draw.between(1, draw.oneIn(4) ? 32 : 7));
        List<List<@Nullable Object>> pools = new ArrayList<>();
        for (Argument argument : arguments) {
            pools.add(
                    argument.pool(
                            draw, draw.oneIn(length > 7 ? 2 : 6) ? length : draw.between(1, 4)));
        }

        StepWriter steps = new StepWriter(draw, length, () -> rowFrom(pools, draw));
        if (!shape.retractions) {
            steps.insertOnly();
        } else if (random.nextInt(4) < (length >= 100 ? 3 : length > 7 ? 2 : 1)) {
            steps.fillThenDrain();
        } else {
            steps.interleave();
        }
        Map<Choice, Integer> choices = new LinkedHashMap<>();
        shape.choices.forEach(choice -> choices.put(choice, random.nextInt(choice.options)));
        return new Scenario(steps.written(), choices);
    }

    /** A few rows without NULLs, to try a method on. */
    public List<Struct> sampleRows() {
        Random random = new Random(0);
        Shape shape = Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(1);
        return Stream.generate(() -> next(random, shape).steps().get(0).row())
                .limit(20)
                .collect(toList());
    }

    /** Whether there is something to work on: a row without NULLs, and for an aggregate two. */
    public boolean isSubstantial(Scenario scenario) {
        int needed = target.kind().aggregates() ? 2 : 1;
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

    List<?> simpler(int position, @Nullable Object value) {
        Argument argument = arguments.get(position);
        if (value == null) {
            // A NULL that does not matter would take the blame.
            return argument.addsNulls
                    ? Collections.singletonList(
                            argument.domain.draw(new Draw(new Random(0), false, false)))
                    : List.of();
        }
        return argument.domain.simpler(value);
    }

    private Domain supplied(Input input, DataType type) {
        if (input.form() != Input.Form.GENERATOR) {
            List<@Nullable Object> values = read(input, type);
            return draw -> draw.pick(values);
        }
        Literals literals = Literals.rounding(target.subject().classLoader());
        Watchdog watchdog = target.subject().watchdog();
        return draw ->
                literals.read(
                        watchdog.stage(
                                "the test's generator", () -> input.generator().apply(draw.random)),
                        type);
    }

    private List<@Nullable Object> read(Input input, DataType type) {
        Literals literals = Literals.exact(target.subject().classLoader());
        return input.literals().stream()
                .map(literal -> literals.read(literal, type))
                .collect(toList());
    }

    private static Struct rowFrom(List<List<@Nullable Object>> pools, Draw draw) {
        List<@Nullable Object> values = new ArrayList<>(pools.size());
        for (List<@Nullable Object> pool : pools) {
            values.add(draw.pick(pool));
        }
        return new Struct(values);
    }

    private static AssertionError needsValues(String function, int position, DataType type) {
        return new Inconclusive(
                "Argument "
                        + position
                        + " of "
                        + function
                        + " is "
                        + type.getLogicalType().asSummaryString()
                        + ", and RAW values cannot be generated. Supply them with .withValues("
                        + position
                        + ", first, second, ...) or .withGenerator("
                        + position
                        + ", random -> ...).");
    }

    private static final class Argument {
        final Domain domain;
        final boolean addsNulls;

        Argument(Domain domain, boolean addsNulls) {
            this.domain = domain;
            this.addsNulls = addsNulls;
        }

        /** Rows draw from a small pool, or duplicates and ties would hardly ever occur. */
        List<@Nullable Object> pool(Draw draw, int size) {
            List<@Nullable Object> pool = new ArrayList<>();
            while (pool.size() < size) {
                Object earlier = !pool.isEmpty() && draw.oneIn(6) ? draw.pick(pool) : null;
                pool.add(earlier == null ? domain.draw(draw) : domain.near(earlier, draw));
            }
            if (addsNulls && draw.nulls && !draw.oneIn(3)) {
                pool.add(null);
            }
            return pool;
        }
    }
}
