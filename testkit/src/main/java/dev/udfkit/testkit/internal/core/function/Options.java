package dev.udfkit.testkit.internal.core.function;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.flink.table.types.AbstractDataType;
import org.jspecify.annotations.Nullable;

/** What a test has said about its function. Immutable. Arguments are counted from 0. */
public final class Options {
    public static final Options NONE = new Options(Map.of());

    public static final Key<Map<String, String>> JOB_PARAMETERS = new Key<>(Map.of());
    public static final Key<Map<String, Path>> CACHED_FILES = new Key<>(Map.of());
    public static final Key<List<AbstractDataType<?>>> ARGUMENT_TYPES = new Key<>(null);
    public static final Key<Map<Integer, Input>> INPUTS = new Key<>(Map.of());
    public static final Key<Map<Integer, Boolean>> NEVER_NULL = new Key<>(Map.of());

    /** By the name of a process table function's column or scalar argument. */
    public static final Key<Map<String, Input>> NAMED_INPUTS = new Key<>(Map.of());

    public static final Key<Map<String, Boolean>> NAMED_NEVER_NULL = new Key<>(Map.of());

    /** As SQL, by the name of the table. That is empty for a function's only table. */
    public static final Key<Map<String, String>> COLUMNS = new Key<>(Map.of());

    public static final Key<List<String>> KEY = new Key<>(null);
    public static final Key<List<String>> TIME_COLUMNS = new Key<>(List.of());

    public static final Key<Function<List<Object[]>, ?>> REFERENCE = new Key<>(null);
    public static final Key<BiPredicate<Object, Object>> COMPARISON = new Key<>(null);
    public static final Key<Double> TOLERANCE = new Key<>(null);
    public static final Key<Double> RELATIVE_ERROR = new Key<>(null);
    public static final Key<Boolean> ANY_ARRAY_ORDER = new Key<>(false);
    public static final Key<Boolean> ORDER_SENSITIVE = new Key<>(false);
    public static final Key<Boolean> TIES = new Key<>(false);
    public static final Key<Boolean> MUST_RETRACT = new Key<>(false);
    public static final Key<Boolean> MUST_MERGE = new Key<>(false);
    public static final Key<Boolean> NEVER_THROWS = new Key<>(false);
    public static final Key<Duration> TIMEOUT = new Key<>(null);

    /** The time for a whole check in memory. */
    public static final Key<Duration> BUDGET = new Key<>(Budget.USUAL);

    /** It gets generated values though it can change files or start a process. */
    public static final Key<Boolean> MAY_DO_HARM = new Key<>(false);

    /** The reason for each, by the law's name. */
    public static final Key<Map<String, String>> IGNORED_LAWS = new Key<>(Map.of());

    /** The reason for each, by the name of the advice. */
    public static final Key<Map<String, String>> IGNORED_ADVICE = new Key<>(Map.of());

    public static final Key<Set<String>> FAILING_ADVICE = new Key<>(Set.of());

    /** The fields of a lookup function's rows. Present only for such a function. */
    public static final Key<List<AbstractDataType<?>>> LOOKUP_ROW = new Key<>(null);

    /** The function is a copy, whose types have been inferred from its original. */
    static final Key<Boolean> IS_COPY = new Key<>(false);

    /** Asynchronous calls wait for each other, once they are known to race. */
    public static final Key<Boolean> ONE_CALL_AT_A_TIME = new Key<>(false);

    /** Absent in memory. Empty for every plan that can be served. */
    public static final Key<Set<String>> PLANS = new Key<>(null);

    /** The index of the subtask that new instances belong to. */
    public static final Key<Integer> SUBTASK = new Key<>(0);

    /** Where instances come from. Originals stand in once copies are known to be at fault. */
    public static final Key<Origin> ORIGIN = new Key<>(Origin.COPY);

    private final Map<Key<?>, Object> values;

    private Options(Map<Key<?>, Object> values) {
        this.values = values;
    }

    /** For a key that has a default. */
    public <T> T get(Key<T> key) {
        return find(key).orElseThrow();
    }

    @SuppressWarnings("unchecked") // Only with(...) stores values, each under its own key.
    public <T> Optional<T> find(Key<T> key) {
        return Optional.ofNullable((T) values.getOrDefault(key, key.fallback));
    }

    public <T> Options with(Key<T> key, T value) {
        Map<Key<?>, Object> changed = new HashMap<>(values);
        changed.put(key, value);
        return new Options(changed);
    }

    public <K, V> Options with(Key<Map<K, V>> key, K name, V value) {
        Map<K, V> entries = new LinkedHashMap<>(get(key));
        entries.put(name, value);
        return with(key, Collections.unmodifiableMap(entries));
    }

    public Options without(Key<?> key) {
        Map<Key<?>, Object> rest = new HashMap<>(values);
        rest.remove(key);
        return new Options(rest);
    }

    public Options withTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException(
                    "The timeout must be positive, but is " + timeout + ".");
        }
        return with(TIMEOUT, timeout);
    }

    public Duration callTimeout() {
        return find(TIMEOUT).orElse(Duration.ofSeconds(20));
    }

    public Duration jobTimeout() {
        return find(TIMEOUT).orElse(Duration.ofMinutes(2));
    }

    /** A law is named as its class is. */
    public boolean ignores(Class<?> law) {
        return get(IGNORED_LAWS).containsKey(law.getSimpleName());
    }

    /**
     * Whether the test has chosen this argument's very values, which a range or a sample does not.
     */
    public boolean supplies(int position) {
        Input input = get(INPUTS).get(position);
        return input != null
                && input.form() != Input.Form.RANGE
                && input.form() != Input.Form.SAMPLES;
    }

    /** Names one option, and holds its default if it has one. */
    public static final class Key<T> {
        private final @Nullable T fallback;

        private Key(@Nullable T fallback) {
            this.fallback = fallback;
        }
    }
}
