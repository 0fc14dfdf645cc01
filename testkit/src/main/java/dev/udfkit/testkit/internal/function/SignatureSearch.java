package dev.udfkit.testkit.internal.function;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.flink.Inference;
import dev.udfkit.testkit.internal.flink.LiteralTypes;
import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.flink.TypeFactory;
import dev.udfkit.testkit.internal.value.Misfit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Chooses argument types to offer to Flink's type inference, which has the last word. */
final class SignatureSearch {
    /** Tried in this order where a function leaves a type open. */
    private static final List<DataType> SAMPLE_TYPES =
            List.of(
                    DataTypes.BIGINT(),
                    DataTypes.STRING(),
                    DataTypes.DOUBLE(),
                    DataTypes.INT(),
                    DataTypes.DECIMAL(12, 2),
                    DataTypes.BOOLEAN(),
                    DataTypes.TIMESTAMP(3),
                    DataTypes.DATE(),
                    DataTypes.BYTES(),
                    DataTypes.ARRAY(DataTypes.BIGINT()),
                    DataTypes.MAP(DataTypes.STRING(), DataTypes.BIGINT()),
                    DataTypes.ROW(DataTypes.STRING(), DataTypes.BIGINT()));

    private static final int SAMPLES_PER_OVERLOAD = 3;
    private static final int VARARGS = 3;

    private final String name;
    private final Inference inference;
    private final TypeFactory types;
    private final Settings settings;
    private final Literals literals;

    SignatureSearch(String name, Inference inference, TypeFactory types, Settings settings) {
        this.name = name;
        this.inference = inference;
        this.types = types;
        this.settings = settings;
        this.literals = Literals.exact(types.getClassLoader());
    }

    /** Among the overloads that can take the rows, the one closest to their Java classes. */
    Signature forRows(List<List<@Nullable Object>> rows) {
        Set<String> reasons = new LinkedHashSet<>();
        Signature best = null;
        long bestScore = -1;
        for (List<@Nullable DataType> declared :
                declared(rows.isEmpty() ? 1 : rows.get(0).size())) {
            try {
                List<List<@Nullable Object>> complete =
                        rows.stream()
                                .map(row -> withOptionals(row, declared.size()))
                                .collect(toList());
                List<DataType> arguments =
                        IntStream.range(0, declared.size())
                                .mapToObj(
                                        i ->
                                                Optional.ofNullable(declared.get(i))
                                                        .orElseGet(
                                                                () ->
                                                                        LiteralTypes.of(
                                                                                column(complete, i),
                                                                                types)))
                                .collect(toList());
                Signature signature = infer(arguments, sameInEveryRow(complete));
                complete.forEach(row -> literals.readRow(row, signature.argumentTypes()));
                long score = closeness(complete, signature);
                if (score > bestScore) {
                    best = signature;
                    bestScore = score;
                }
            } catch (Misfit | ValidationException e) {
                reasons.add(rootMessage(e));
            }
        }
        if (best == null) {
            throw noSignature("take these rows", reasons);
        }
        return best;
    }

    List<Signature> all() {
        Map<String, Signature> found = new LinkedHashMap<>();
        Set<String> reasons = new LinkedHashSet<>();
        for (List<@Nullable DataType> declared : declared(VARARGS)) {
            int accepted = 0;
            for (List<DataType> arguments : completions(declared)) {
                try {
                    Signature signature = infer(arguments, settings.constants);
                    found.putIfAbsent(signature.toString(), signature);
                    if (++accepted == SAMPLES_PER_OVERLOAD) {
                        break;
                    }
                } catch (Misfit | ValidationException e) {
                    reasons.add(rootMessage(e));
                }
            }
        }
        if (found.isEmpty()) {
            throw noSignature("take any of the argument types tried", reasons);
        }
        return new ArrayList<>(found.values());
    }

    private List<List<@Nullable DataType>> declared(int varargsUpTo) {
        if (settings.argumentTypes == null) {
            return inference.declaredArguments(varargsUpTo);
        }
        return List.of(
                settings.argumentTypes.stream().map(types::createDataType).collect(toList()));
    }

    /** Arguments are columns unless the type inference accepts them only as literals. */
    private Signature infer(List<DataType> arguments, Map<Integer, @Nullable Object> constants) {
        try {
            return inference.infer(arguments, Map.of());
        } catch (ValidationException | TableException asColumns) {
            Map<Integer, @Nullable Object> values = new HashMap<>();
            List<DataType> literalTypes = new ArrayList<>(arguments);
            constants.forEach(
                    (position, literal) -> {
                        if (position < arguments.size() && literal != null) {
                            values.put(position, literals.read(literal, arguments.get(position)));
                            literalTypes.set(position, arguments.get(position).notNull());
                        }
                    });
            if (values.isEmpty() || !inference.seesLiterals()) {
                throw new ValidationException(rootMessage(asColumns), asColumns);
            }
            Signature signature = inference.infer(literalTypes, values);
            for (Integer position : List.copyOf(values.keySet())) {
                signature =
                        withoutLiteral(signature, position, arguments.get(position))
                                .orElse(signature);
            }
            return signature;
        }
    }

    private Optional<Signature> withoutLiteral(
            Signature signature, int position, DataType columnType) {
        Map<Integer, @Nullable Object> values = new HashMap<>(signature.literals());
        values.remove(position);
        List<DataType> arguments = new ArrayList<>(signature.argumentTypes());
        arguments.set(position, columnType);
        try {
            return Optional.of(inference.infer(arguments, values));
        } catch (ValidationException | TableException needsTheLiteral) {
            return Optional.empty();
        }
    }

    /** Fills the open types: with one type throughout, then with another type in first place. */
    private List<List<DataType>> completions(List<@Nullable DataType> declared) {
        Set<List<DataType>> completions = new LinkedHashSet<>();
        SAMPLE_TYPES.forEach(type -> completions.add(fill(declared, type, type)));
        SAMPLE_TYPES.forEach(
                first ->
                        SAMPLE_TYPES.forEach(rest -> completions.add(fill(declared, first, rest))));
        return new ArrayList<>(completions);
    }

    private List<DataType> fill(List<@Nullable DataType> declared, DataType first, DataType rest) {
        List<DataType> arguments = new ArrayList<>();
        DataType sample = first;
        for (DataType type : declared) {
            Object constant = settings.constants.get(arguments.size());
            if (type != null || constant != null) {
                arguments.add(
                        type != null
                                ? type
                                : LiteralTypes.of(Collections.singletonList(constant), types));
            } else {
                arguments.add(sample);
                sample = rest;
            }
        }
        return arguments;
    }

    private List<@Nullable Object> withOptionals(List<@Nullable Object> row, int declared) {
        return row.size() >= inference.requiredArguments(declared)
                ? Signature.padded(row, declared)
                : row;
    }

    private static List<@Nullable Object> column(List<List<@Nullable Object>> rows, int position) {
        return rows.stream()
                .filter(row -> position < row.size())
                .map(row -> row.get(position))
                .collect(toList());
    }

    private static Map<Integer, @Nullable Object> sameInEveryRow(
            List<List<@Nullable Object>> rows) {
        Map<Integer, @Nullable Object> same = new HashMap<>();
        for (int position = 0; !rows.isEmpty() && position < rows.get(0).size(); position++) {
            if (column(rows, position).stream().distinct().count() == 1) {
                same.put(position, rows.get(0).get(position));
            }
        }
        return same;
    }

    /**
     * Two points for a literal of the parameter's class, one for a whole number as a whole number.
     */
    private static long closeness(List<List<@Nullable Object>> rows, Signature signature) {
        long score = 0;
        for (int position = 0; position < signature.arguments().size(); position++) {
            DataType type = signature.argumentTypes().get(position);
            for (Object literal : column(rows, position)) {
                if (ClassUtils.primitiveToWrapper(type.getConversionClass()).isInstance(literal)) {
                    score += 2;
                } else if (literal instanceof Integer
                        && type.getLogicalType().is(LogicalTypeRoot.BIGINT)) {
                    score += 1;
                }
            }
        }
        return score;
    }

    private AssertionError noSignature(String what, Set<String> reasons) {
        return new AssertionError(
                name
                        + " cannot "
                        + what
                        + ".\n\n"
                        + reasons.stream()
                                .limit(5)
                                .map(reason -> "  " + reason + "\n")
                                .collect(joining())
                        + "\nIt accepts:\n  "
                        + inference.describe(name).replace("\n", "\n  ")
                        + "\n\nTo name the types, use withArgumentTypes(...). For an argument that must be a literal, use withConstant(...).");
    }

    private static String rootMessage(Throwable e) {
        return String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
    }
}
