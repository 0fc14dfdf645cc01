package dev.udfkit.benchmarks.reach;

import static java.util.stream.Collectors.toList;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.udfkit.testkit.internal.core.value.Closeness;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/**
 * A fuzz target with the laws' own oracles: no crash, whole surrogate pairs, the same answer from a
 * new instance, and the same result after retractions and merges as without them.
 */
public final class Harness {
    private static final int LONGEST_TEXT = 400;
    private static final long SECONDS_TO_2100 = 4_102_444_800L;

    private static Class<?> type = Object.class;

    private Harness() {}

    public static void fuzzerInitialize(String[] arguments) throws Exception {
        type = Class.forName(arguments[0]);
        // Its classes load before Jazzer's time starts.
        open();
    }

    public static void fuzzerTestOneInput(FuzzedDataProvider data) throws Exception {
        try {
            if (AggregateFunction.class.isAssignableFrom(type)) {
                aggregate(data);
            } else {
                calls(data);
            }
        } catch (InvocationTargetException e) {
            if (!(e.getCause() instanceof IllegalArgumentException
                    || e.getCause() instanceof DateTimeException)) {
                throw e;
            }
        }
    }

    private static void calls(FuzzedDataProvider data) throws Exception {
        Method eval = method("eval").orElseThrow();
        Object function = open();
        do {
            List<@Nullable Object> row = row(eval, 0, data);
            Object answer = eval.invoke(function, row.toArray());
            require(Objects.equals(answer, eval.invoke(open(), row.toArray())));
            require(StandardCharsets.UTF_8.newEncoder().canEncode(String.valueOf(answer)));
        } while (data.remainingBytes() > 0);
    }

    @SuppressWarnings("unchecked") // Accumulators come only from the function itself.
    private static void aggregate(FuzzedDataProvider data) throws Exception {
        AggregateFunction<?, Object> function = (AggregateFunction<?, Object>) open();
        Method accumulate = method("accumulate").orElseThrow();
        Optional<Method> retract = method("retract");
        Optional<Method> merge = method("merge");
        List<List<@Nullable Object>> live = new ArrayList<>();
        Object total = function.createAccumulator();
        Object part = merge.isPresent() ? function.createAccumulator() : total;
        while (data.remainingBytes() > 0) {
            int move = data.consumeInt(0, 63);
            if (move == 0 && merge.isPresent()) {
                merge.get().invoke(function, total, List.of(part));
                part = function.createAccumulator();
            } else if (move > 40 && retract.isPresent() && !live.isEmpty()) {
                call(retract.get(), function, part, live.remove(live.size() - 1));
            } else {
                live.add(row(accumulate, 1, data));
                call(accumulate, function, part, live.get(live.size() - 1));
            }
        }
        if (merge.isPresent()) {
            merge.get().invoke(function, total, List.of(part));
        }
        Object fresh = function.createAccumulator();
        for (List<@Nullable Object> row : live) {
            call(accumulate, function, fresh, row);
        }
        Object expected = function.getValue(fresh);
        Object actual = function.getValue(total);
        require(new Closeness(1e-6).matches(expected, actual));
    }

    private static void call(
            Method method, Object function, Object accumulator, List<@Nullable Object> row)
            throws ReflectiveOperationException {
        method.invoke(function, Stream.concat(Stream.of(accumulator), row.stream()).toArray());
    }

    private static List<@Nullable Object> row(Method method, int skipped, FuzzedDataProvider data) {
        return Arrays.stream(method.getParameterTypes())
                .skip(skipped)
                .map(parameter -> value(parameter, data))
                .collect(toList());
    }

    private static @Nullable Object value(Class<?> parameter, FuzzedDataProvider data) {
        if (parameter == int.class) {
            return data.consumeInt();
        } else if (parameter == long.class) {
            return data.consumeLong();
        } else if (parameter == double.class) {
            return data.consumeInt(-1000, 1000) / 10.0;
        } else if (data.consumeInt(0, 15) == 15) {
            return null;
        } else if (parameter == LocalDate.class || parameter == LocalDateTime.class) {
            LocalDateTime time =
                    LocalDateTime.ofEpochSecond(
                            data.consumeLong(0, SECONDS_TO_2100), 0, ZoneOffset.UTC);
            return parameter == LocalDate.class ? time.toLocalDate() : time;
        } else if (parameter == Object.class && data.consumeBoolean()) {
            return new Object[] {value(String.class, data)};
        }
        // No value from Flink has half a surrogate pair.
        return new String(
                data.consumeString(LONGEST_TEXT).getBytes(StandardCharsets.UTF_8),
                StandardCharsets.UTF_8);
    }

    private static Object open() throws Exception {
        UserDefinedFunction function = (UserDefinedFunction) type.getConstructor().newInstance();
        function.open(new FunctionContext(null));
        return function;
    }

    private static Optional<Method> method(String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst();
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new AssertionError("A law is broken.");
        }
    }
}
