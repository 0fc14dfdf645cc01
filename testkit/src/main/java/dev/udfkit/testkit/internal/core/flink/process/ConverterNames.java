package dev.udfkit.testkit.internal.core.flink.process;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Fields;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.table.data.conversion.StructuredObjectConverter;

/**
 * Flink numbers each converter that it generates for a POJO, so its cache of compiled code never
 * holds one, and an operator with a view of POJOs compiles a dozen as it opens. Numbering from the
 * start again makes them cache hits. Each has a class loader of its own, so equal names do no harm.
 * Only speed depends on finding the counter.
 */
final class ConverterNames {
    private static final List<AtomicInteger> COUNTERS =
            Arrays.stream(StructuredObjectConverter.class.getDeclaredFields())
                    .filter(
                            field ->
                                    Modifier.isStatic(field.getModifiers())
                                            && field.getType() == AtomicInteger.class)
                    .map(
                            field ->
                                    (AtomicInteger)
                                            requireNonNull(
                                                    Fields.read(
                                                            field,
                                                            StructuredObjectConverter.class)))
                    .collect(toList());

    private ConverterNames() {}

    static void startOver() {
        COUNTERS.forEach(counter -> counter.set(0));
    }
}
