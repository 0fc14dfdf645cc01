package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Where the values of one argument come from: its type, and what the test has said about it. */
final class ArgumentValues {
    final Domain domain;
    final boolean addsNulls;

    /** Whether the test leaves room for other values than those that it has given. */
    final boolean varies;

    /** Whether the test has chosen its values or bounded them, which samples do not. */
    final boolean isOfTheTest;

    private final Target target;
    private final int position;
    private final DataType type;
    private final Domains domains;

    ArgumentValues(Target target, int position, Options options, CodeConstants constants) {
        this.target = target;
        this.position = position;
        this.type = target.signature().argumentTypes().get(position);
        boolean nulls =
                target.kind() != FunctionKind.STREAM_AGGREGATE
                        && !options.get(Options.NEVER_NULL).containsKey(position);
        this.domains = new Domains(constants, nulls, this::declaredType);
        boolean isLiteral = target.signature().literals().containsKey(position);
        this.varies = !options.supplies(position) && !isLiteral;
        this.addsNulls = varies && nulls && type.getLogicalType().isNullable();
        Input input = options.get(Options.INPUTS).get(position);
        this.isOfTheTest = isLiteral || (input != null && input.form() != Input.Form.SAMPLES);
        this.domain =
                input != null
                        ? given(input)
                        : isLiteral
                                ? draw -> target.signature().literals().get(position)
                                : generated();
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

    void addSlots(Struct row, List<Slot> slots) {
        if (varies) {
            new Slot(
                            position,
                            type.getLogicalType(),
                            domain,
                            domains,
                            row.get(position),
                            value -> row.with(position, value))
                    .addTo(slots);
        }
    }

    private Domain generated() {
        if (!domains.isGenerated(type.getLogicalType())) {
            throw new Inconclusive(
                    String.format(
                            Locale.ROOT,
                            "Argument %1$d of %2$s is %3$s, and RAW values of that class cannot be generated. Supply them with .withValues(%1$d, first, second, ...) or .withGenerator(%1$d, random -> ...).",
                            position,
                            target.name(),
                            type.getLogicalType().asSummaryString()));
        }
        return domains.present(type.getLogicalType());
    }

    private Domain given(Input input) {
        ClassLoader loader = target.subject().classLoader();
        if (input.form() == Input.Form.GENERATOR) {
            Literals literals = Literals.rounding(loader);
            Watchdog watchdog = target.subject().watchdog();
            return draw ->
                    literals.read(
                            watchdog.stage(
                                    "the test's generator",
                                    () -> input.generator().apply(draw.random)),
                            type);
        }
        Literals literals = Literals.exact(loader);
        List<@Nullable Object> values =
                input.literals().stream()
                        .map(literal -> literals.read(literal, type))
                        .collect(toList());
        return input.form() == Input.Form.RANGE
                ? new RangeDomain(generated(), values.get(0), values.get(1))
                : draw -> draw.pick(values);
    }

    /** The parameter that takes objects of this class here, with its type arguments. */
    private Type declaredType(Class<?> raw) {
        int index = position + (target.kind().aggregates() ? 1 : 0);
        return Arrays.stream(target.subject().functionClass().getMethods())
                .filter(
                        method ->
                                method.getName().equals("eval")
                                        || method.getName().equals("accumulate"))
                .filter(
                        method ->
                                index < method.getParameterCount()
                                        && method.getParameterTypes()[index] == raw)
                .min(Comparator.comparing(Method::toString))
                .map(method -> method.getGenericParameterTypes()[index])
                .orElse(raw);
    }
}
