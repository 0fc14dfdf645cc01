package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.check.Expectation;
import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.junit.Asserts;
import dev.udfkit.testkit.internal.laws.cost.Profiler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.types.AbstractDataType;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.Assertions;
import org.jspecify.annotations.Nullable;

/**
 * The settings and checks that every kind of function has. Arguments are counted from 0.
 *
 * @param <SELF> the class of the assertion, so that calls chain
 */
@CheckReturnValue
public abstract class FunctionAssert<SELF extends FunctionAssert<SELF>> {
    final Definition definition;
    Options options = Options.NONE;

    FunctionAssert(Definition definition) {
        this.definition = definition;
    }

    /**
     * Runs real jobs on a MiniCluster: in the given plans, or without any in every plan that the
     * function and the rows can serve. A plan that is given and cannot be served fails the check.
     */
    public final SELF onCluster(Plan... plans) {
        Set<String> names = new LinkedHashSet<>(options.find(Options.PLANS).orElse(Set.of()));
        Arrays.stream(plans).map(Plan::name).forEach(names::add);
        return set(Options.PLANS, Collections.unmodifiableSet(names));
    }

    /**
     * Picks an overload, or fixes types that the function leaves open, as in {@code "DECIMAL(10,
     * 2)"}.
     */
    public final SELF withArgumentTypes(String... types) {
        return withArgumentTypes(
                Arrays.stream(types).map(DataTypes::of).toArray(AbstractDataType<?>[]::new));
    }

    /** Picks an overload, or fixes types that the function leaves open. */
    public final SELF withArgumentTypes(AbstractDataType<?>... types) {
        return set(Options.ARGUMENT_TYPES, List.of(types));
    }

    /** Sets a parameter for {@link FunctionContext#getJobParameter}. */
    public final SELF withJobParameter(String key, String value) {
        return use(options.with(Options.JOB_PARAMETERS, key, value));
    }

    /** Registers a file or a directory for {@link FunctionContext#getCachedFile}. */
    public final SELF withCachedFile(String name, Path file) {
        if (!Files.exists(file)) {
            throw new IllegalArgumentException(
                    "There is no file at " + file.toAbsolutePath() + ".");
        }
        return use(options.with(Options.CACHED_FILES, name, file));
    }

    /**
     * Makes the laws draw an argument from these values alone. NULL occurs only if it is one of
     * them.
     */
    public final SELF withValues(
            int position,
            @Nullable Object first,
            @Nullable Object second,
            @Nullable Object @Nullable ... more) {
        return draw(position, Input.of(Input.Form.VALUES, Values.of(first, second, more)));
    }

    /**
     * Gives the laws a few real values of an argument, which they vary to reach more of the
     * function's code. It may still be NULL. This serves formats that cannot be guessed.
     */
    public final SELF withSamples(int position, Object first, Object... more) {
        return draw(position, Input.of(Input.Form.SAMPLES, Values.of(first, more)));
    }

    /**
     * Makes the laws take an argument from a generator, which should use no other source of chance.
     */
    public final SELF withGenerator(
            int position, Function<Random, ? extends @Nullable Object> generator) {
        return draw(position, Input.from(generator));
    }

    /** Makes the laws pass the same value in every row, as for the rank of a percentile. */
    public final SELF withConstant(int position, @Nullable Object value) {
        return draw(position, Input.of(Input.Form.CONSTANT, Values.of(value)));
    }

    /**
     * Makes the laws keep a number, a date, a time or an interval within these ends, both included.
     * It may still be NULL.
     */
    public final SELF withRange(int position, Object least, Object most) {
        return draw(position, Input.of(Input.Form.RANGE, List.of(least, most)));
    }

    /** Tells the laws that these arguments are never NULL, and hold no NULL. */
    public final SELF withoutNulls(int position, int... more) {
        Options changed = options.with(Options.NEVER_NULL, position, true);
        for (int other : more) {
            changed = changed.with(Options.NEVER_NULL, other, true);
        }
        return use(changed);
    }

    /**
     * Makes the laws fail on every exception, even one that turns input down on purpose. That is
     * for a function that must survive any row, such as a parser of messages.
     */
    public final SELF neverThrows() {
        return set(Options.NEVER_THROWS, true);
    }

    /** Lets each FLOAT or DOUBLE in a result differ by this much, besides its last digits. */
    public final SELF withTolerance(double difference) {
        if (!Double.isFinite(difference) || difference < 0) {
            throw new IllegalArgumentException(
                    "The tolerance must be finite and not negative, but is " + difference + ".");
        }
        return set(Options.TOLERANCE, difference);
    }

    /**
     * Declares the result an estimate, as that of a sketch. Each number in it may differ by this
     * share from a reference or an expected value, and by twice that from its own other results.
     */
    public final SELF withRelativeError(double share) {
        if (!(share > 0 && share < 1)) {
            throw new IllegalArgumentException(
                    "The relative error must be above 0 and below 1, as 0.05 is for 5%, but is "
                            + share
                            + ".");
        }
        return set(Options.RELATIVE_ERROR, share);
    }

    /** Compares the arrays in a result whatever the order of their elements, as for a set. */
    public final SELF ignoringArrayOrder() {
        return set(Options.ANY_ARRAY_ORDER, true);
    }

    /**
     * Replaces the comparison of results, or of result rows. It gets the expected and the actual
     * value as objects of the function's result class. NULL equals only NULL, and never reaches it.
     */
    @SuppressWarnings("unchecked") // The test names the class that its own function returns.
    public final <T> SELF comparingWith(BiPredicate<T, T> same) {
        return set(Options.COMPARISON, (BiPredicate<Object, Object>) same);
    }

    /**
     * Opts out of a law, and of the plans that depend on it. The reason is printed with every run.
     */
    public final SELF ignoring(Law law, String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("Say why " + law + " does not have to hold.");
        }
        return use(options.with(Options.IGNORED_LAWS, law.toString(), reason));
    }

    /** Silences one kind of advice. The reason is printed in its place. */
    public final SELF ignoring(Advice advice, String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("Say why " + advice + " does not matter.");
        }
        return use(options.with(Options.IGNORED_ADVICE, advice.toString(), reason));
    }

    /**
     * Makes these kinds of advice fail the check. Without any, that is all that is not ignored,
     * except for {@link Advice#FLINK_FAULT}, which no change to the function mends.
     */
    public final SELF failingOn(Advice... advice) {
        Set<String> names = new LinkedHashSet<>(options.get(Options.FAILING_ADVICE));
        (advice.length == 0
                        ? EnumSet.complementOf(EnumSet.of(Advice.FLINK_FAULT)).stream()
                        : Arrays.stream(advice))
                .map(Advice::toString)
                .forEach(names::add);
        return set(Options.FAILING_ADVICE, Collections.unmodifiableSet(names));
    }

    /** Sets how long one call may take in memory (20 s), and one job on the cluster (2 min). */
    public final SELF withTimeout(Duration timeout) {
        return use(options.withTimeout(timeout));
    }

    /**
     * Checks every {@link Law} that applies, on generated scenarios, and fails with each fault that
     * it finds and the smallest scenario that shows it. After {@link #onCluster}, scenarios then go
     * through the plans.
     *
     * <p>Runs repeat exactly. The system properties {@code udfkit.seed} and {@code
     * udfkit.scenarios} change the seed and the number of scenarios.
     */
    @CanIgnoreReturnValue
    public final LawReport obeysLaws() {
        return new LawReport(Asserts.require(FunctionCheck.laws(definition, options)));
    }

    /**
     * Measures what the function costs, and prints it. An aggregate gets groups of 10 to 100,000
     * rows. The rows follow the same settings as those of the laws. Of several overloads it takes
     * the first, unless {@link #withArgumentTypes} picks one.
     */
    @CanIgnoreReturnValue
    public final Profile profile() {
        Profile profile =
                new Profile(
                        Asserts.require(
                                        FunctionCheck.profile(
                                                definition, options, Profiler.THOROUGH))
                                .costs()
                                .orElseThrow());
        System.out.println(profile);
        return profile;
    }

    final Result check(List<Change> changes, Expectation expectation) {
        return Asserts.require(
                FunctionCheck.example(definition, options, Change.changelog(changes), expectation));
    }

    static AbstractThrowableAssert<?, Throwable> thrown(Function<Expectation, Result> check) {
        return Assertions.assertThat(check.apply(Expectation.failure()).example().thrown());
    }

    final <T> SELF set(Options.Key<T> key, T value) {
        return use(options.with(key, value));
    }

    private SELF draw(int position, Input input) {
        return use(options.with(Options.INPUTS, position, input));
    }

    @SuppressWarnings("unchecked") // Each subclass names itself as SELF.
    final SELF use(Options changed) {
        options = changed;
        return (SELF) this;
    }
}
