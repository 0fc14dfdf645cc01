package dev.udfkit.testkit.internal.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Makes scenarios for one signature. The same seed gives the same scenarios. */
public final class ScenarioGenerator {
    /** The most ways that a law has to run one scenario. */
    private static final int VARIANTS = 48;

    private final List<Argument> arguments = new ArrayList<>();
    private final boolean allowsNulls;
    private final boolean roundsInFloatingPoint;

    public ScenarioGenerator(Subject<?> subject, Signature signature) {
        Settings settings = subject.settings();
        Domains domains = new Domains(new CodeConstants(subject.functionClass()));
        Literals literals = Literals.exact(subject.classLoader());
        for (DataType type : signature.argumentTypes()) {
            int position = arguments.size();
            Function<Random, ? extends @Nullable Object> generator =
                    settings.generators.get(position);
            if (settings.constants.containsKey(position)) {
                Object constant = literals.read(settings.constants.get(position), type);
                arguments.add(new Argument(draw -> constant, false));
            } else if (generator != null) {
                arguments.add(
                        new Argument(
                                draw -> literals.read(generator.apply(draw.random), type), false));
            } else {
                Domain domain =
                        domains.of(type.getLogicalType())
                                .orElseThrow(() -> needsValues(subject.name(), position, type));
                arguments.add(new Argument(domain, type.getLogicalType().isNullable()));
            }
        }
        allowsNulls = subject.takesNulls() && !settings.ignoredLaws.containsKey(Law.NULL_ARGUMENTS);
        roundsInFloatingPoint = signature.accumulatesInFloatingPoint();
    }

    /** Most scenarios are short. One in four has dozens of steps, and one in fifty has hundreds. */
    public Scenario next(Random random, Shape shape) {
        boolean wild =
                (shape.numbers == Shape.Numbers.ANY
                                || (shape.numbers == Shape.Numbers.SAFE && !roundsInFloatingPoint))
                        && random.nextInt(3) == 0;
        Draw draw = new Draw(random, wild, allowsNulls && shape.nulls && random.nextBoolean());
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
        return new Scenario(steps.written(), random.nextInt(VARIANTS));
    }

    /** A few rows without NULLs, to try a method on. */
    public List<Struct> sampleRows() {
        Random random = new Random(0);
        return Stream.generate(
                        () ->
                                next(random, Shape.INSERTS.withoutNulls().upTo(1))
                                        .steps()
                                        .get(0)
                                        .row())
                .limit(20)
                .collect(toList());
    }

    /** Whether some row gives the function something to work on, and is not just NULLs. */
    public boolean isSubstantial(Scenario scenario) {
        for (Step step : scenario.steps()) {
            boolean complete = true;
            for (int i = 0; i < arguments.size(); i++) {
                complete &= step.row().get(i) != null || !arguments.get(i).addsNulls;
            }
            if (complete) {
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

    private static Struct rowFrom(List<List<@Nullable Object>> pools, Draw draw) {
        List<@Nullable Object> values = new ArrayList<>(pools.size());
        for (List<@Nullable Object> pool : pools) {
            values.add(draw.pick(pool));
        }
        return new Struct(values);
    }

    private static AssertionError needsValues(String function, int position, DataType type) {
        return new AssertionError(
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
