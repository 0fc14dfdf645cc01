package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** The types that Flink infers for one way of calling a function. */
public final class Signature {
    private final List<ConvertedType> arguments;
    private final ConvertedType result;
    private final @Nullable DataType accumulator;
    private final Map<Integer, @Nullable Object> literals;
    private final @Nullable ProcessCall call;

    public Signature(
            List<ConvertedType> arguments,
            ConvertedType result,
            @Nullable DataType accumulator,
            Map<Integer, @Nullable Object> literals) {
        this(arguments, result, accumulator, literals, null);
    }

    /** For a process table function, whose arguments here are the fields of a step. */
    public Signature(List<ConvertedType> arguments, ConvertedType result, ProcessCall call) {
        this(arguments, result, null, Map.of(), call);
    }

    private Signature(
            List<ConvertedType> arguments,
            ConvertedType result,
            @Nullable DataType accumulator,
            Map<Integer, @Nullable Object> literals,
            @Nullable ProcessCall call) {
        this.arguments = arguments;
        this.result = result;
        this.accumulator = accumulator;
        this.literals = literals;
        this.call = call;
    }

    /** Present for a process table function. */
    public Optional<ProcessCall> call() {
        return Optional.ofNullable(call);
    }

    /** What a setting calls an argument: its position, or the name of its column. */
    public Object label(int position) {
        return call().flatMap(known -> known.columnAt(position))
                .<Object>map(DataTypes.Field::getName)
                .orElse(position);
    }

    public List<ConvertedType> arguments() {
        return arguments;
    }

    public ConvertedType result() {
        return result;
    }

    public DataType accumulator() {
        return requireNonNull(accumulator, "only aggregates have an accumulator");
    }

    /** The arguments, by position, that the function's type inference insists on as literals. */
    public Map<Integer, @Nullable Object> literals() {
        return literals;
    }

    public List<DataType> argumentTypes() {
        return arguments.stream().map(ConvertedType::dataType).collect(toList());
    }

    /** The same types on the classes of another loader. */
    public Signature in(ClassLoader classLoader) {
        return new Signature(
                arguments.stream().map(type -> type.in(classLoader)).collect(toList()),
                result.in(classLoader),
                accumulator == null ? null : ConvertedType.in(accumulator, classLoader),
                literals,
                call == null ? null : ConvertedType.in(call, classLoader));
    }

    public boolean accumulatorHas(LogicalTypeRoot root) {
        return accumulator != null && has(accumulator, root);
    }

    /** Whether the order of the rows can change the last digits of what the accumulator holds. */
    public boolean accumulatesInFloatingPoint() {
        // A RAW field hides its numbers, so the other types have to tell.
        return accumulator != null
                && (hasFloatingPoint(accumulator)
                        || (accumulatorHas(LogicalTypeRoot.RAW)
                                && (hasFloatingPoint(result.dataType())
                                        || argumentTypes().stream()
                                                .anyMatch(Signature::hasFloatingPoint))));
    }

    /** Fills up the arguments that a call left out, as Flink does for optional ones. */
    public static List<@Nullable Object> padded(List<@Nullable Object> literals, int count) {
        List<@Nullable Object> padded = new ArrayList<>(literals);
        padded.addAll(Collections.nCopies(Math.max(0, count - literals.size()), null));
        return padded;
    }

    public List<Class<?>> argumentClasses() {
        return arguments.stream()
                .map(type -> type.dataType().getConversionClass())
                .collect(toList());
    }

    /** New Java objects for one call. */
    public @Nullable Object[] toJava(Struct row) {
        @Nullable Object[] objects = new Object[row.size()];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = arguments.get(i).toJava(row.get(i));
        }
        return objects;
    }

    private static boolean hasFloatingPoint(DataType type) {
        return has(type, LogicalTypeRoot.DOUBLE) || has(type, LogicalTypeRoot.FLOAT);
    }

    private static boolean has(DataType type, LogicalTypeRoot root) {
        return LogicalTypeChecks.hasNested(type.getLogicalType(), part -> part.is(root));
    }

    @Override
    public String toString() {
        return call != null
                ? call.toString()
                : arguments.stream().map(ConvertedType::toString).collect(joining(", ", "(", ")"));
    }
}
