package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.flink.CallInference;
import dev.udfkit.testkit.internal.core.flink.LiteralTypes;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.value.Misfit;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Chooses argument types to offer to Flink's type inference, which has the last word. */
final class SignatureSearch {
    static final String STAGE = "Flink's type inference";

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
                    DataTypes.ROW(DataTypes.STRING(), DataTypes.BIGINT()),
                    DataTypes.MULTISET(DataTypes.STRING()),
                    DataTypes.TIMESTAMP_LTZ(3),
                    DataTypes.ARRAY(DataTypes.STRING()),
                    DataTypes.MAP(DataTypes.STRING(), DataTypes.STRING()),
                    DataTypes.ARRAY(DataTypes.ROW(DataTypes.STRING(), DataTypes.BIGINT())));

    /** Also tried where a type is open, each in one place or in all. */
    private static final List<DataType> COMPOSITE_TYPES =
            List.of(
                    DataTypes.ARRAY(DataTypes.BIGINT()),
                    DataTypes.ROW(DataTypes.STRING(), DataTypes.BIGINT()),
                    DataTypes.MAP(DataTypes.STRING(), DataTypes.BIGINT()),
                    DataTypes.MULTISET(DataTypes.STRING()),
                    DataTypes.ARRAY(DataTypes.ROW(DataTypes.BIGINT(), DataTypes.BIGINT())),
                    DataTypes.MULTISET(DataTypes.ROW(DataTypes.STRING(), DataTypes.BIGINT())));

    private static final int SAMPLES_PER_OVERLOAD = 3;
    private static final int COMPOSITES = 4;
    private static final int VARARGS = 3;
    private static final int LITERALS_GUESSED = 20;

    private final SqlSubject subject;
    private final CallInference inference;
    private final TypeFactory types;
    private final Options options;
    private final Map<Integer, @Nullable Object> constants = new HashMap<>();
    private final Literals literals;

    SignatureSearch(
            SqlSubject subject, CallInference inference, TypeFactory types, Options options) {
        this.subject = subject;
        this.inference = inference;
        this.types = types;
        this.options = options;
        this.literals = Literals.exact(types.getClassLoader());
        options.get(Options.INPUTS)
                .forEach(
                        (position, input) -> {
                            if (input.form() == Input.Form.CONSTANT) {
                                constants.put(position, input.literals().get(0));
                            }
                        });
    }

    /** Among the overloads that can take the rows, the one closest to their Java classes. */
    Signature forRows(List<List<@Nullable Object>> rows, Consumer<Signature> requirement) {
        Set<String> reasons = new LinkedHashSet<>();
        Signature best = null;
        long bestScore = -1;
        for (List<@Nullable DataType> declared :
                declared(rows.isEmpty() ? 1 : rows.get(0).size())) {
            for (List<@Nullable DataType> known : withParameterTypes(declared)) {
                try {
                    List<List<@Nullable Object>> complete =
                            rows.stream()
                                    .map(row -> withOptionals(row, known.size()))
                                    .collect(toList());
                    List<DataType> arguments = new ArrayList<>();
                    for (DataType type : known) {
                        arguments.add(
                                type != null
                                        ? type
                                        : LiteralTypes.of(
                                                column(complete, arguments.size()), types));
                    }
                    Signature signature = infer(arguments, sameInEveryRow(complete));
                    complete.forEach(row -> literals.readRow(row, signature.argumentTypes()));
                    if (isOpen(declared)) {
                        requirement.accept(signature);
                    }
                    long score = closeness(complete, signature);
                    if (score > bestScore) {
                        best = signature;
                        bestScore = score;
                    }
                } catch (Misfit | ValidationException e) {
                    reasons.add(rootMessage(e));
                }
            }
        }
        if (best == null) {
            throw noSignature("take these rows", reasons);
        }
        return best;
    }

    /** Like {@link #sample}, but fails if there is none. */
    List<Signature> all(Consumer<Signature> requirement) {
        Set<String> reasons = new LinkedHashSet<>();
        List<Signature> found = sample(requirement, reasons);
        if (found.isEmpty() && constants.isEmpty() && inference.seesLiterals()) {
            found = withGuessedLiterals(requirement);
        }
        if (found.isEmpty()) {
            throw noSignature("take any of the argument types tried", reasons);
        }
        return found;
    }

    /** An inference that insists on a literal mostly names the texts that it takes. */
    private List<Signature> withGuessedLiterals(Consumer<Signature> requirement) {
        List<Object> guesses =
                subject.code()
                        .sites()
                        .map(Site::constant)
                        .filter(String.class::isInstance)
                        .filter(text -> String.valueOf(text).matches("\\w{1,32}"))
                        .distinct()
                        .limit(LITERALS_GUESSED)
                        .collect(toCollection(ArrayList::new));
        guesses.addAll(List.of("(\\w+)", 1));
        Map<String, Signature> found = new LinkedHashMap<>();
        for (List<@Nullable DataType> declared : arities()) {
            for (int position = declared.size() - 1; position >= 0 && found.isEmpty(); position--) {
                for (Object guess : guesses) {
                    constants.put(position, guess);
                    for (List<@Nullable DataType> known : withParameterTypes(declared)) {
                        completions(known).stream()
                                .limit(SAMPLES_PER_OVERLOAD)
                                .flatMap(arguments -> accepted(arguments, requirement).stream())
                                .findFirst()
                                .ifPresent(
                                        signature ->
                                                found.putIfAbsent(
                                                        signature + " " + signature.result(),
                                                        signature));
                    }
                }
                constants.clear();
            }
        }
        return found.values().stream().limit(SAMPLES_PER_OVERLOAD).collect(toList());
    }

    /**
     * Each declared signature, and a few for each that leaves types open.
     *
     * @param requirement throws a {@link ValidationException} to turn one of those few down
     */
    List<Signature> sample(Consumer<Signature> requirement, Set<String> reasons) {
        Map<String, Signature> found = new LinkedHashMap<>();
        for (List<@Nullable DataType> declared : arities()) {
            for (List<@Nullable DataType> known : withParameterTypes(declared)) {
                int accepted = 0;
                for (List<DataType> arguments : completions(known)) {
                    try {
                        Signature signature = infer(arguments, constants);
                        if (isOpen(declared)) {
                            requirement.accept(signature);
                        }
                        found.putIfAbsent(signature.toString(), signature);
                        if (++accepted == SAMPLES_PER_OVERLOAD) {
                            break;
                        }
                    } catch (Misfit | ValidationException e) {
                        reasons.add(rootMessage(e));
                    }
                }
            }
        }
        return new ArrayList<>(found.values());
    }

    /** A few signatures with an array, a row or a map for the first type that is open. */
    List<Signature> composites(Consumer<Signature> requirement) {
        List<Signature> found = new ArrayList<>();
        for (List<@Nullable DataType> declared : arities()) {
            for (DataType composite :
                    declared.contains(null) ? COMPOSITE_TYPES : List.<DataType>of()) {
                Set<List<DataType>> candidates = new LinkedHashSet<>();
                for (List<@Nullable DataType> known : withParameterTypes(declared)) {
                    Stream.of(composite, DataTypes.STRING(), DataTypes.BIGINT())
                            .forEach(rest -> candidates.add(fill(known, composite, rest)));
                }
                candidates.stream()
                        .filter(
                                arguments ->
                                        found.size() < COMPOSITES && arguments.contains(composite))
                        .flatMap(arguments -> accepted(arguments, requirement).stream())
                        .findFirst()
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    private Optional<Signature> accepted(
            List<DataType> arguments, Consumer<Signature> requirement) {
        try {
            Signature signature = infer(arguments, constants);
            requirement.accept(signature);
            return Optional.of(signature);
        } catch (Misfit | ValidationException e) {
            return Optional.empty();
        }
    }

    /** No query calls a function with none of its varargs, unless the test says so. */
    private List<List<@Nullable DataType>> arities() {
        Set<Integer> fixed = parameterLists().stream().map(List::size).collect(toSet());
        List<List<@Nullable DataType>> all =
                declared(Math.max(VARARGS, fixed.stream().max(Integer::compare).orElse(0)));
        int fewest =
                entryMethods()
                        .filter(Method::isVarArgs)
                        .mapToInt(method -> method.getParameterCount() - skippedParameters())
                        .min()
                        .orElse(0);
        List<List<@Nullable DataType>> used =
                all.stream()
                        .filter(
                                declared ->
                                        declared.size() >= fewest
                                                || fixed.contains(declared.size()))
                        .collect(toList());
        return used.isEmpty() ? all : used;
    }

    private List<List<@Nullable DataType>> declared(int varargsUpTo) {
        return options.find(Options.ARGUMENT_TYPES)
                .map(
                        named ->
                                List.of(
                                        named.stream()
                                                .<@Nullable DataType>map(types::createDataType)
                                                .collect(toList())))
                .orElseGet(() -> inference.declaredArguments(varargsUpTo));
    }

    /** An inference that names no inputs also admits a call without any. */
    private boolean isOpen(List<@Nullable DataType> declared) {
        return declared.isEmpty() || declared.contains(null);
    }

    /** The declared types, then the same with their gaps filled from each method's parameters. */
    private Set<List<@Nullable DataType>> withParameterTypes(List<@Nullable DataType> declared) {
        Set<List<@Nullable DataType>> lists = new LinkedHashSet<>(List.of(declared));
        for (List<Class<?>> parameters : parameterLists()) {
            if (parameters.size() == declared.size()) {
                List<@Nullable DataType> filled = new ArrayList<>();
                declared.forEach(
                        type ->
                                filled.add(
                                        type != null
                                                ? type
                                                : LiteralTypes.ofParameter(
                                                        parameters.get(filled.size()))));
                lists.add(filled);
            }
        }
        return lists;
    }

    private List<List<Class<?>>> parameterLists() {
        return entryMethods()
                .filter(method -> !method.isVarArgs())
                .sorted(Comparator.comparing(Method::toString))
                .map(
                        method ->
                                Arrays.stream(method.getParameterTypes())
                                        .skip(skippedParameters())
                                        .collect(Collectors.<Class<?>>toList()))
                .collect(toList());
    }

    private Stream<Method> entryMethods() {
        return Arrays.stream(subject.functionClass().getMethods())
                .filter(method -> method.getName().equals(subject.entryMethod()));
    }

    /** The accumulator or the future. */
    private int skippedParameters() {
        return subject.kind().aggregates() || Callee.isAsync(subject.prototype()) ? 1 : 0;
    }

    /** Flink's report on a call that it turns down can itself throw, on a careless strategy. */
    private Signature ask(List<DataType> arguments, Map<Integer, @Nullable Object> values) {
        return subject.watchdog()
                .stage(
                        STAGE,
                        () -> {
                            try {
                                return inference.infer(arguments, values);
                            } catch (RuntimeException e) {
                                throw new ValidationException(rootMessage(e), e);
                            }
                        });
    }

    /** Arguments are columns unless the type inference accepts them only as literals. */
    private Signature infer(List<DataType> arguments, Map<Integer, @Nullable Object> fixed) {
        try {
            return ask(arguments, Map.of());
        } catch (ValidationException asColumns) {
            Map<Integer, @Nullable Object> values = new HashMap<>();
            List<DataType> literalTypes = new ArrayList<>(arguments);
            fixed.forEach(
                    (position, literal) -> {
                        if (position < arguments.size() && literal != null) {
                            values.put(position, literals.read(literal, arguments.get(position)));
                            literalTypes.set(position, arguments.get(position).notNull());
                        }
                    });
            if (values.isEmpty() || !inference.seesLiterals()) {
                throw asColumns;
            }
            Signature signature = ask(literalTypes, values);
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
            return Optional.of(ask(arguments, values));
        } catch (ValidationException needsTheLiteral) {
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
            Object constant = constants.get(arguments.size());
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
        return new Inconclusive(
                subject.name()
                        + " cannot "
                        + what
                        + ".\n\n"
                        + reasons.stream()
                                .limit(5)
                                .map(reason -> "  " + reason + "\n")
                                .collect(joining())
                        + "\nIt accepts:\n  "
                        + inference.describe(subject.name()).replace("\n", "\n  ")
                        + "\n\nTo name the types, use withArgumentTypes(...). For an argument that must be a literal, use withConstant(...).");
    }

    private static String rootMessage(Throwable e) {
        return String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
    }
}
