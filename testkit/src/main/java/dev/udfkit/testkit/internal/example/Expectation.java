package dev.udfkit.testkit.internal.example;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.value.Misfit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a test expects as a plain value of the function's result type. */
final class Expectation {
    private Expectation() {}

    static @Nullable Object value(Workbench bench, @Nullable Object literal) {
        try {
            return Literals.exact(bench.subject().classLoader())
                    .read(literal, bench.signature().result().dataType());
        } catch (Misfit e) {
            throw new AssertionError(
                    bench.subject().name()
                            + " can never give the expected value: "
                            + e.getMessage()
                            + ".",
                    e);
        }
    }

    static List<@Nullable Object> rows(Workbench bench, List<?> literals) {
        return literals.stream().map(literal -> value(bench, literal)).collect(toList());
    }
}
