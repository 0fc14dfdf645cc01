package dev.udfkit.sdk.methods;

import static java.util.stream.Collectors.joining;

import dev.udfkit.sdk.OnError;
import dev.udfkit.sdk.methods.RandomTypes.TypePair;
import dev.udfkit.sdk.methods.RandomTypes.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.Row;

/**
 * An annotated method drawn from a seed, with some calls and what SQL must get for each. The method
 * answers by looking up its arguments, so one that arrives changed gives another result.
 */
final class RandomMethod {
    static final int CALLS = 4;

    private static final String ERROR = "java.lang.IllegalStateException: bad";
    private static final List<String> NAMES =
            List.of("e", "row", "rows", "future", "result", "value", "instance", "größe");
    private static final List<String> UNMAPPABLE =
            List.of(
                    "BigDecimal",
                    "List<BigDecimal>",
                    "Set<String>",
                    "Object",
                    "char",
                    "DayOfWeek",
                    "List<?>",
                    "Row",
                    "OffsetDateTime",
                    "UUID",
                    "ArrayList<String>",
                    "@DataTypeHint(\"INT\") String",
                    "@DataTypeHint(\"ARRAY<INT>\") List<Long>",
                    "@Nullable int",
                    "@DataTypeHint(\"LONG\") Long",
                    "Stream<String>",
                    "Optional<String> early, String");

    private enum Nulls {
        SKIPPED,
        RECEIVED,
        OPTIONAL
    }

    private record Parameter(String name, TypePair type, Nulls nulls) {
        String declaration() {
            String java = nulls == Nulls.OPTIONAL ? "Optional<" + type.java() + ">" : type.java();
            String marked = java.replaceFirst("(\\w+)(<.*)?$", "@Nullable $1$2");
            if (java.endsWith("[]")) {
                marked = java.replaceFirst("(\\[])+$", " @Nullable $0");
            }
            return type.hint() + (nulls == Nulls.RECEIVED ? marked : java) + " " + name;
        }
    }

    final String name;
    final boolean isTable;
    final boolean isAsync;

    private final Random random;
    private final RandomTypes types;
    private final OnError onError;
    private final List<Parameter> parameters = new ArrayList<>();
    private final int passed;
    private final String mistake;
    private final TypePair result;
    private Parameter returnedParameter;
    private String typeParameters = "";

    /** For each call, a value for each parameter. */
    private final List<List<Object>> arguments = new ArrayList<>();

    /** For each call, the values that the method gives, or null if it throws. */
    private final List<List<Value>> answers = new ArrayList<>();

    RandomMethod(long seed) {
        // The first draws of a Random hardly differ between neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
        types = new RandomTypes(random);
        name = "Case" + seed;
        isTable = random.nextInt(3) == 0;
        isAsync = random.nextInt(4) == 0;
        onError = types.pick(List.of(OnError.values()));
        mistake = random.nextInt(7) == 0 ? types.pick(UNMAPPABLE) : null;
        drawParameters();
        passed =
                parameters.size()
                        - random.nextInt(
                                1
                                        + (int)
                                                parameters.stream()
                                                        .filter(p -> p.nulls() == Nulls.OPTIONAL)
                                                        .count());
        result =
                returnedParameter != null
                        ? returnedParameter.type()
                        : isTable || isAsync ? types.reference(2) : types.any();
        Map<String, List<Value>> known = new HashMap<>();
        for (int call = 0; call < CALLS; call++) {
            List<Object> values = drawArguments();
            if (!known.containsKey(Plain.text(values))) {
                known.put(Plain.text(values), drawAnswer(values));
            }
            arguments.add(values);
            answers.add(known.get(Plain.text(values)));
        }
    }

    private void drawParameters() {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        if (random.nextInt(4) == 0) {
            boolean isBounded = random.nextInt(3) == 0;
            typeParameters = isBounded ? "<T extends Comparable<T>> " : "<T> ";
            TypePair actual = isBounded ? types.comparable() : types.reference(1);
            TypePair variable = new TypePair("T", actual.sql(), false, actual.values());
            for (int i = random.nextInt(2); i < 2; i++) {
                parameters.add(new Parameter(names.remove(0), around(variable, 2), Nulls.SKIPPED));
            }
            returnedParameter = random.nextInt(4) == 0 ? null : types.pick(parameters);
        }
        for (int i = random.nextInt(5); i > 0; i--) {
            TypePair type = types.any();
            parameters.add(
                    new Parameter(
                            names.remove(0),
                            type,
                            !type.isPrimitive() && random.nextInt(3) == 0
                                    ? Nulls.RECEIVED
                                    : Nulls.SKIPPED));
        }
        Collections.shuffle(parameters, random);
        for (int i = random.nextInt(6) - 3; i > 0; i--) {
            parameters.add(new Parameter(names.remove(0), types.reference(1), Nulls.OPTIONAL));
        }
    }

    private TypePair around(TypePair variable, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 1 -> types.list(around(variable, depth - 1));
            case 2 -> types.array(around(variable, depth - 1));
            case 3 -> types.map(around(variable, depth - 1));
            case 4 -> types.structure(List.of(types.primitive(), around(variable, depth - 1)));
            default -> variable;
        };
    }

    private List<Object> drawArguments() {
        return IntStream.range(0, parameters.size())
                .mapToObj(
                        i ->
                                i >= passed || random.nextInt(9) == 0
                                        ? null
                                        : parameters.get(i).type().values().get().sql())
                .toList();
    }

    private List<Value> drawAnswer(List<Object> values) {
        if (onError != OnError.FAIL && random.nextInt(4) == 0) {
            return null;
        }
        int count = isTable ? random.nextInt(4) : 1;
        if (returnedParameter != null) {
            return Collections.nCopies(
                    count,
                    new Value(
                            returnedParameter.name(),
                            values.get(parameters.indexOf(returnedParameter))));
        }
        return Stream.generate(
                        () ->
                                isTable && givesRow()
                                        ? result.values().get()
                                        : types.valueOrNull(result))
                .limit(count)
                .toList();
    }

    boolean hasMistake() {
        boolean isAsyncScalar = isAsync && !isTable;
        return mistake != null
                || (isAsync && returnedParameter != null)
                || (isAsyncScalar && parameters.stream().allMatch(p -> p.nulls() == Nulls.OPTIONAL))
                || (isAsyncScalar
                        && parameters.stream().anyMatch(p -> p.nulls() == Nulls.RECEIVED));
    }

    String source() {
        boolean isStatic = random.nextBoolean();
        boolean isStream = random.nextBoolean();
        String held =
                !isTable
                        ? result.java()
                        : (isStream ? "Stream<" : "Iterator<") + result.java() + ">";
        StringBuilder cases = new StringBuilder();
        for (int call = 0; call < CALLS; call++) {
            cases.append(
                    "case %d: %s;%n".formatted(call, statement(answers.get(call), held, isStream)));
        }
        List<String> declared =
                new ArrayList<>(parameters.stream().map(Parameter::declaration).toList());
        if (mistake != null) {
            declared.add(0, mistake + " mistake");
        }
        return """
               @SuppressWarnings({"unchecked", "rawtypes", "cast"}) public class %s {
               %s
               @SqlFunction(name = "%s", onError = OnError.%s) %s%s%s%s answer(%s) {
               switch (Plain.callWith(new String[] {%s}, new Object[] {%s})) {
               %s default: throw new AssertionError("%s");
               }}}
               """
                .formatted(
                        name,
                        types.declarations(),
                        name,
                        onError,
                        result.hint(),
                        isStatic ? "static " : "public ",
                        typeParameters,
                        isAsync
                                ? types.pick(List.of("CompletionStage<", "CompletableFuture<"))
                                        + held
                                        + ">"
                                : held,
                        String.join(", ", declared),
                        arguments.stream()
                                .map(values -> '"' + Plain.text(values) + '"')
                                .collect(joining(", ")),
                        parameters.stream().map(Parameter::name).collect(joining(", ")),
                        cases,
                        name);
    }

    private String statement(List<Value> answer, String held, boolean isStream) {
        String failure = "new IllegalStateException(\"bad\")";
        if (answer == null) {
            return isAsync && random.nextBoolean()
                    ? "return CompletableFuture.failedFuture(" + failure + ")"
                    : "throw " + failure;
        }
        String values = answer.stream().map(Value::java).collect(joining(", "));
        String value =
                isTable
                        ? "Plain.<%s>list(new Object[] {%s}).%s()"
                                .formatted(result.java(), values, isStream ? "stream" : "iterator")
                        : values;
        return "return "
                + (isAsync
                        ? "CompletableFuture.<" + held + ">supplyAsync(() -> " + value + ")"
                        : value);
    }

    /**
     * Whether the result is a row in Java. A type variable is one only once the query is planned.
     */
    private boolean givesRow() {
        return result.sql().startsWith("ROW") && !result.java().equals("T");
    }

    List<String> argumentTypes() {
        return parameters.stream().limit(passed).map(parameter -> parameter.type().sql()).toList();
    }

    Object argument(int call, int position) {
        return arguments.get(call).get(position);
    }

    /** Whether a table function's value is spread over columns. */
    private boolean givesColumns() {
        return onError == OnError.COLUMN || givesRow();
    }

    int columns() {
        return (givesRow() ? ((Row) result.values().get().sql()).getArity() : 1)
                + (onError == OnError.COLUMN ? 1 : 0);
    }

    /** The rows of one call, each as its number and the text of its columns. */
    List<String> expectedRows(int call) {
        return outputs(call).stream()
                .map(output -> isTable && givesColumns() ? output : Row.of(output))
                .map(row -> call + " " + Plain.text(row))
                .toList();
    }

    private List<Object> outputs(int call) {
        List<Object> nothing = isTable ? List.of() : Collections.singletonList(null);
        if (IntStream.range(0, passed)
                .anyMatch(
                        i ->
                                (parameters.get(i).nulls() == Nulls.SKIPPED
                                                || (isAsync && !isTable))
                                        && argument(call, i) == null)) {
            return nothing;
        }
        if (answers.get(call) != null) {
            return answers.get(call).stream().map(value -> withErrorColumn(value.sql())).toList();
        }
        if (onError == OnError.SKIP) {
            return nothing;
        }
        Row failed = new Row(columns());
        failed.setField(columns() - 1, ERROR);
        return List.of(failed);
    }

    private Object withErrorColumn(Object value) {
        if (onError != OnError.COLUMN || (givesRow() && value == null)) {
            return value;
        }
        return givesRow() ? Row.join((Row) value, new Row(1)) : Row.of(value, null);
    }
}
