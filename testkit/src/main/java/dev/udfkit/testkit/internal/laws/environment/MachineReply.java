package dev.udfkit.testkit.internal.laws.environment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What another JVM has made of a {@link MachineRequest}. */
final class MachineReply implements Serializable {
    /** For each scenario the rows of its result, or the name of the class that it threw. */
    private final List<Serializable> answers = new ArrayList<>();

    private @Nullable String failure;

    void add(@Nullable Object result, Target target) {
        List<?> rows =
                result instanceof Bag
                        ? ((Bag) result).rows()
                        : target.kind() == FunctionKind.TABLE
                                ? (List<?>) requireNonNull(result)
                                : Collections.singletonList(result);
        answers.add(
                rows.stream().map(target.signature().result()::serialize).toArray(byte[][]::new));
    }

    void addThrown(Throwable thrown) {
        answers.add(thrown.getClass().getName());
    }

    void fail(FunctionFailure cause) {
        failure = "it " + cause.describe();
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Plain results, and {@link Verbatim} where the function threw. */
    List<@Nullable Object> read(Target target) throws IOException {
        if (failure != null) {
            throw new IOException(failure);
        }
        List<@Nullable Object> results = new ArrayList<>();
        for (Serializable answer : answers) {
            results.add(
                    answer instanceof String
                            ? new Verbatim((String) answer)
                            : read((byte[][]) answer, target));
        }
        return results;
    }

    private static @Nullable Object read(byte[][] answer, Target target) {
        List<@Nullable Object> rows =
                Arrays.stream(answer)
                        .map(target.signature().result()::deserialize)
                        .collect(toList());
        return target.kind() == FunctionKind.TABLE
                ? rows
                : target.kind() == FunctionKind.TABLE_AGGREGATE
                                || target.kind() == FunctionKind.PROCESS_TABLE
                        ? Bag.of(rows)
                        : rows.get(0);
    }
}
