package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.value.Fields;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * The lengths of time that a function may care about. No generator would hit on the end of a
 * ten-minute window by chance.
 */
public final class Spans {
    private static final long SHORTEST = 10;
    private static final long LONGEST = Duration.ofDays(400).toMillis();
    private static final List<Long> USUAL = List.of(1000L, 60_000L, 3_600_000L);
    private static final Map<String, Long> UNITS =
            Map.of("second", 1000L, "minute", 60_000L, "hour", 3_600_000L, "day", 86_400_000L);

    private Spans() {}

    /**
     * In milliseconds, ascending: each number of its code, its fields and its arguments, in each
     * unit that the code names.
     */
    public static List<Long> of(ProcessTarget target) {
        FunctionCode code = target.subject().code();
        CodeConstants constants = new CodeConstants(code);
        Set<Long> units = new TreeSet<>(Set.of(1L));
        code.sites()
                .map(Spans::unitNamedAt)
                .forEach(
                        name ->
                                UNITS.forEach(
                                        (unit, millis) ->
                                                units.addAll(
                                                        name.contains(unit)
                                                                ? Set.of(millis)
                                                                : Set.of())));
        // As in seconds * 1000.
        constants.numbers().stream()
                .map(BigDecimal::longValue)
                .filter(UNITS::containsValue)
                .forEach(units::add);
        List<Long> spans =
                Stream.of(
                                Stream.of(1),
                                constants.numbers().stream()
                                        .filter(number -> !units.contains(number.longValue())),
                                target.call().scalars.stream().map(scalar -> scalar.value),
                                fieldsOf(target.plan().function()))
                        .<@Nullable Object>flatMap(values -> values)
                        .flatMap(
                                value ->
                                        value instanceof Duration
                                                ? Stream.of(((Duration) value).toMillis())
                                                : value instanceof Number
                                                                && ((Number) value).longValue()
                                                                        <= LONGEST
                                                        ? units.stream()
                                                                .map(
                                                                        unit ->
                                                                                unit
                                                                                        * ((Number)
                                                                                                        value)
                                                                                                .longValue())
                                                        : Stream.empty())
                        .filter(span -> span >= SHORTEST && span <= LONGEST)
                        .distinct()
                        .sorted()
                        .collect(toList());
        return spans.isEmpty() ? USUAL : spans;
    }

    private static String unitNamedAt(Site site) {
        boolean isOfTime = site.isCall() && site.call().owner.startsWith("java/time/");
        return (isOfTime
                        ? site.call().name
                        : site.isStaticField()
                                        && ((FieldInsnNode) site.instruction).owner.endsWith("Unit")
                                ? ((FieldInsnNode) site.instruction).name
                                : "")
                .toLowerCase(Locale.ROOT);
    }

    private static Stream<@Nullable Object> fieldsOf(Object function) {
        return Fields.of(function).stream().map(field -> Fields.read(field, function));
    }
}
