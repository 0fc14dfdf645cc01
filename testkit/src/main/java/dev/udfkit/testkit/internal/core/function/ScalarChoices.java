package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.utils.TypeConversions;
import org.jspecify.annotations.Nullable;

/**
 * The values that a process table function's scalar arguments get. A query fixes them, so each
 * combination is a call of its own.
 */
final class ScalarChoices {
    private static final int MOST_GUESSED = 3;

    /** Each call is planned and searched by itself. */
    private static final int MOST_CROSSED = 8;

    private final FunctionCode code;
    private final Options options;
    private final Map<StaticArgument, List<ScalarArgument>> choices = new LinkedHashMap<>();
    private final Set<String> columnsNamed = new LinkedHashSet<>();

    ScalarChoices(FunctionCode code, Options options) {
        this.code = code;
        this.options = options;
    }

    /** The uses are all that its parameter goes into. */
    void add(StaticArgument argument, Set<DataFlow.Use> uses) {
        DataType type = argument.getDataType().orElseThrow();
        boolean isDescriptor = type.getLogicalType().is(LogicalTypeRoot.DESCRIPTOR);
        boolean namesAColumn =
                isDescriptor
                        || (type.getLogicalType().is(LogicalTypeFamily.CHARACTER_STRING)
                                && uses.stream().anyMatch(RowReads::isARead));
        Input input = options.get(Options.NAMED_INPUTS).get(argument.getName());
        List<@Nullable Object> values = new ArrayList<>();
        if (input == null) {
            values.addAll(namesAColumn ? List.of(argument.getName()) : guesses(argument, uses));
            if (argument.isOptional()
                    && !options.get(Options.NAMED_NEVER_NULL).containsKey(argument.getName())) {
                values.add(Math.min(values.size(), MOST_GUESSED - 1), null);
            }
        } else if (input.form() == Input.Form.GENERATOR) {
            throw new IllegalArgumentException(
                    argument.getName()
                            + " is the same in all rows of a query, so give it withConstant or withValues.");
        } else {
            input.literals()
                    .forEach(
                            literal ->
                                    values.add(
                                            Literals.exact(code.classLoader())
                                                    .read(
                                                            literal,
                                                            isDescriptor
                                                                    ? DataTypes.STRING()
                                                                    : type)));
        }
        values.stream()
                .filter(value -> namesAColumn && value != null)
                .forEach(
                        value ->
                                columnsNamed.addAll(
                                        List.of(String.valueOf(value).split("\\s*,\\s*", -1))));
        choices.put(
                argument,
                values.stream()
                        .limit(input == null ? MOST_GUESSED : values.size())
                        .map(value -> new ScalarArgument(argument, value, input == null))
                        .collect(toList()));
    }

    /** The columns that the values stand for. */
    Set<String> columnsNamed() {
        return columnsNamed;
    }

    /**
     * Every combination. Of too many: the first value of each, and then each other value in turn
     * among the first ones of the rest.
     */
    List<List<ScalarArgument>> combinations() {
        boolean crossed =
                choices.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b)
                        <= MOST_CROSSED;
        List<List<ScalarArgument>> calls = new ArrayList<>();
        calls.add(choices.values().stream().map(values -> values.get(0)).collect(toList()));
        int place = 0;
        for (List<ScalarArgument> values : choices.values()) {
            for (List<ScalarArgument> base : List.copyOf(crossed ? calls : calls.subList(0, 1))) {
                for (ScalarArgument value : values.subList(1, values.size())) {
                    List<ScalarArgument> call = new ArrayList<>(base);
                    call.set(place, value);
                    calls.add(call);
                }
            }
            place++;
        }
        return calls;
    }

    private List<Object> guesses(StaticArgument argument, Set<DataFlow.Use> uses) {
        DataType type = argument.getDataType().orElseThrow();
        List<Object> compared =
                uses.stream()
                        .filter(
                                use ->
                                        use.site.isCall()
                                                && use.site.call().name.startsWith("equals"))
                        .<Object>flatMap(use -> code.constantOperands(use.site))
                        .distinct()
                        .collect(toList());
        if (type.getLogicalType().is(LogicalTypeFamily.CHARACTER_STRING) && !compared.isEmpty()) {
            return compared;
        }
        return Stream.of(false, true)
                .map(
                        second ->
                                everyday(type.getLogicalType(), second ? 1 : 0)
                                        .orElseThrow(
                                                () ->
                                                        new Inconclusive(
                                                                "No value of "
                                                                        + type
                                                                        + " can be guessed. Give one: .withConstant("
                                                                        + JavaSource.of(
                                                                                argument.getName())
                                                                        + ", ...)")))
                .distinct()
                .collect(toList());
    }

    /**
     * The variants differ in size, since a number may be a count, a share or a span of time. Keys
     * take three of them.
     */
    static Optional<Object> everyday(LogicalType type, int variant) {
        List<LogicalType> parts = type.getChildren();
        List<Object> values =
                parts.stream().flatMap(part -> everyday(part, variant).stream()).collect(toList());
        if (values.size() < parts.size()) {
            return Optional.empty();
        } else if (!parts.isEmpty()) {
            return Optional.of(
                    type.is(LogicalTypeRoot.ARRAY)
                            ? values
                            : type.is(LogicalTypeRoot.MAP)
                                    ? Map.of(values.get(0), values.get(1))
                                    : type.is(LogicalTypeRoot.MULTISET)
                                            ? Map.of(values.get(0), 1)
                                            : new Struct(values));
        }
        int day = variant + 1;
        Stream<Object> literals =
                Stream.of(
                        type.is(LogicalTypeRoot.BIGINT)
                                ? List.of(3, 60_000, 7).get(variant)
                                : type.is(LogicalTypeFamily.INTEGER_NUMERIC)
                                        ? List.of(3, 10, 7).get(variant)
                                        : List.<Object>of(3, 0.5, 7).get(variant),
                        day,
                        variant == 0,
                        "abc".substring(variant, day),
                        new byte[] {(byte) day},
                        List.of(Duration.ofSeconds(3), Duration.ofMinutes(1), Duration.ofDays(1))
                                .get(variant),
                        Period.ofMonths(day),
                        LocalDate.of(2024, 1, day),
                        LocalTime.of(day, 0),
                        LocalDateTime.of(2024, 1, day, 0, 0),
                        Instant.ofEpochMilli(ProcessCall.START).plus(Duration.ofDays(variant)));
        return literals.flatMap(
                        literal -> {
                            try {
                                return Stream.ofNullable(
                                        Literals.exact(ScalarChoices.class.getClassLoader())
                                                .read(
                                                        literal,
                                                        TypeConversions.fromLogicalToDataType(
                                                                type)));
                            } catch (Misfit ofAnotherType) {
                                return Stream.empty();
                            }
                        })
                .findFirst();
    }
}
