package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.Plan;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.flink.table.types.AbstractDataType;
import org.jspecify.annotations.Nullable;

/** What a test has said about its function. Arguments are counted from 0. */
public final class Settings {
    public final Map<String, String> jobParameters = new LinkedHashMap<>();
    public final Map<Integer, Function<Random, ? extends @Nullable Object>> generators =
            new HashMap<>();
    public final Map<Integer, @Nullable Object> constants = new HashMap<>();
    public final Map<Law, String> ignoredLaws = new EnumMap<>(Law.class);

    /** Plans asked for by name. Empty means every plan that can be served. */
    public final Set<Plan> plans = EnumSet.noneOf(Plan.class);

    public @Nullable List<AbstractDataType<?>> argumentTypes;
    public @Nullable BiPredicate<Object, Object> comparison;
    public @Nullable Function<List<Object[]>, ? extends @Nullable Object> reference;

    public boolean onCluster;
    public boolean orderSensitive;
    public boolean mustRetract;
    public boolean mustMerge;

    private @Nullable Duration timeout;

    public void setTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException(
                    "The timeout must be positive, but is " + timeout + ".");
        }
        this.timeout = timeout;
    }

    /** How long one scenario may take in memory. */
    public Duration scenarioTimeout() {
        return timeout == null ? Duration.ofSeconds(20) : timeout;
    }

    public Duration jobTimeout() {
        return timeout == null ? Duration.ofMinutes(2) : timeout;
    }
}
