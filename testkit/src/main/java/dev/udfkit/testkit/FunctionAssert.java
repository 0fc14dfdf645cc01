package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.law.LawRunner;
import dev.udfkit.testkit.internal.plan.ClusterLaws;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.types.AbstractDataType;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * The settings and checks that every kind of function has. Arguments are counted from 0.
 *
 * @param <SELF> the class of the assertion, so that calls chain
 */
@CheckReturnValue
public abstract class FunctionAssert<SELF extends FunctionAssert<SELF>> {
    final Settings settings = new Settings();

    FunctionAssert() {}

    /** Validates the function with Flink. */
    abstract Subject<?> subject();

    abstract SELF self();

    /**
     * Runs real jobs on a MiniCluster: in the given plans, or without any in every plan that the
     * function and the rows can serve. A plan that is given and cannot be served fails the check.
     */
    public final SELF onCluster(Plan... plans) {
        settings.onCluster = true;
        settings.plans.addAll(Arrays.asList(plans));
        return self();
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
        settings.argumentTypes = List.of(types);
        return self();
    }

    /** Sets a parameter for {@link FunctionContext#getJobParameter}. */
    public final SELF withJobParameter(String key, String value) {
        settings.jobParameters.put(key, value);
        return self();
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
        List<@Nullable Object> values = Values.of(first, second, more);
        return withGenerator(position, random -> values.get(random.nextInt(values.size())));
    }

    /**
     * Makes the laws take an argument from a generator, which should use no other source of chance.
     */
    public final SELF withGenerator(
            int position, Function<Random, ? extends @Nullable Object> generator) {
        settings.constants.remove(position);
        settings.generators.put(position, generator);
        return self();
    }

    /** Makes the laws pass the same value in every row, as for the rank of a percentile. */
    public final SELF withConstant(int position, @Nullable Object value) {
        settings.constants.put(position, value);
        return self();
    }

    /**
     * Replaces the comparison of results, or of result rows. It gets the expected and the actual
     * value as objects of the function's result class. NULL equals only NULL, and never reaches it.
     */
    @SuppressWarnings("unchecked") // The test names the class that its own function returns.
    public final <T> SELF comparingWith(BiPredicate<T, T> same) {
        settings.comparison = (BiPredicate<Object, Object>) same;
        return self();
    }

    /**
     * Opts out of a law, and of the plans that depend on it. The reason is printed with every run.
     */
    public final SELF ignoring(Law law, String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("Say why " + law + " does not have to hold.");
        }
        settings.ignoredLaws.put(law, reason);
        return self();
    }

    /** Sets how long one scenario may take in memory (20 s), and one job on the cluster (2 min). */
    public final SELF withTimeout(Duration timeout) {
        settings.setTimeout(timeout);
        return self();
    }

    /**
     * Checks every {@link Law} that applies, on generated scenarios, and fails with the smallest
     * one that breaks a law. After {@link #onCluster}, scenarios first go through the plans.
     *
     * <p>Runs repeat exactly. The system properties {@code udfkit.seed} and {@code
     * udfkit.scenarios} change the seed and the number of scenarios.
     */
    @CanIgnoreReturnValue
    public final LawReport obeysLaws() {
        Subject<?> subject = subject();
        Observations observations = new Observations();
        if (settings.onCluster) {
            ClusterLaws.run(subject, observations);
        }
        LawReport report = new LawReport(subject.name(), LawRunner.run(subject), observations);
        System.out.println(report);
        return report;
    }
}
