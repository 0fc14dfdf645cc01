package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes checks of one overload as the Java that a user would type. */
final class TestSource {
    private static final Map<String, String> IMPORTS =
            new TreeMap<>(
                    Map.of(
                            "new BigDecimal(",
                            "java.math.BigDecimal",
                            "Path.of(",
                            "java.nio.file.Path",
                            "new HashMap<",
                            "java.util.HashMap",
                            "Duration.parse(",
                            "java.time.Duration",
                            "Map.ofEntries(",
                            "java.util.Map"));

    private final Target target;
    private final Options options;

    TestSource(Target target, Options options) {
        this.target = target;
        this.options = options;
    }

    /** The check of all laws, with its imports. */
    static String laws(Subject subject) {
        return withImports(subject, List.of(start(subject) + ".obeysLaws();"))
                .replaceAll("(?m)^  ", "");
    }

    /** The different values of one argument. */
    static List<@Nullable Object> column(Scenario scenario, int position) {
        return scenario.addedRows().stream()
                .map(row -> row.get(position))
                .distinct()
                .collect(toList());
    }

    String example(Example example) {
        String changes =
                example.scenario().steps().stream().map(this::change).collect(joining(", "));
        return chain(List.of(".given(" + changes + ")", outcome(example.result())));
    }

    /** The laws on no other values than the scenario's. */
    String lawsOn(Scenario scenario) {
        List<String> calls = new ArrayList<>();
        for (int position = 0; position < target.signature().arguments().size(); position++) {
            List<@Nullable Object> values = column(scenario, position);
            calls.add(
                    (values.size() == 1 ? ".withConstant(" : ".withValues(")
                            + position
                            + ", "
                            + JavaSource.arguments(values)
                            + ")");
        }
        calls.add(".obeysLaws()");
        return chain(calls);
    }

    String withImports(List<String> statements) {
        return withImports(target.subject(), statements);
    }

    private static String withImports(Subject subject, List<String> statements) {
        String code = String.join("\n", statements);

        List<String> imports =
                new ArrayList<>(List.of("static dev.udfkit.testkit.UdfAssertions.*"));
        if (!subject.functionClass().getPackageName().isEmpty()) {
            imports.add(StringUtils.substringBefore(subject.functionClass().getName(), "$"));
        }
        IMPORTS.forEach(
                (use, type) -> imports.addAll(code.contains(use) ? List.of(type) : List.of()));
        return imports.stream().map(name -> "  import " + name + ";\n").collect(joining()) + code;
    }

    private static String start(Subject subject) {
        return "  "
                + subject.kind().entry()
                + "("
                + ClassUtils.getShortClassName(subject.functionClass())
                + ".class)";
    }

    String chain(List<String> last) {
        List<String> calls = settings();
        calls.addAll(last);
        String chain = "\n      " + String.join("\n      ", calls) + ";";
        return target.subject().isMadeByDefault() && options.find(Options.COMPARISON).isEmpty()
                ? start(target.subject()) + chain
                : "  // After your own "
                        + target.kind().entry()
                        + "(...), with its comparison if it has one:"
                        + chain;
    }

    private List<String> settings() {
        List<String> calls = new ArrayList<>();
        options.get(Options.JOB_PARAMETERS)
                .forEach((key, value) -> calls.add(call("withJobParameter", key, value)));
        options.get(Options.CACHED_FILES)
                .forEach(
                        (name, file) ->
                                calls.add(
                                        ".withCachedFile("
                                                + JavaSource.of(name)
                                                + ", Path.of("
                                                + JavaSource.of(file.toString())
                                                + "))"));
        boolean severalSignatures =
                !target.name().equals(target.subject().name())
                        || options.find(Options.ARGUMENT_TYPES).isPresent();
        if (severalSignatures
                && target.signature().call().isEmpty()
                && target.signature().arguments().stream()
                        .noneMatch(type -> type.toString().contains("*"))
                && !target.signature().arguments().isEmpty()) {
            calls.add(
                    call(
                            "withArgumentTypes",
                            target.signature().arguments().stream()
                                    .map(ConvertedType::toString)
                                    .toArray()));
        }
        options.find(Options.TOLERANCE)
                .ifPresent(tolerance -> calls.add(call("withTolerance", tolerance)));
        options.find(Options.RELATIVE_ERROR)
                .ifPresent(error -> calls.add(call("withRelativeError", error)));
        if (options.get(Options.ANY_ARRAY_ORDER)) {
            calls.add(call("ignoringArrayOrder"));
        }
        if (options.get(Options.TIES)) {
            calls.add(call("allowingTies"));
        }
        if (options.get(Options.ORDER_SENSITIVE)) {
            calls.add(call("orderSensitive"));
        }
        return calls;
    }

    private String change(Step step) {
        String values = JavaSource.arguments(step.row().fields());
        return target.kind().aggregates()
                ? (step.adds() ? "insert(" : "delete(") + values + ")"
                : values;
    }

    String outcome(@Nullable Object expected) {
        if (expected == Example.ANY) {
            return ".succeeds()";
        } else if (target.kind() != FunctionKind.TABLE && !(expected instanceof Bag)) {
            return ".returns(" + JavaSource.of(expected) + ")";
        }
        List<?> rows =
                expected instanceof Bag
                        ? ((Bag) expected).rows()
                        : (List<?>) requireNonNull(expected);
        return rows.isEmpty() ? ".emitsNothing()" : ".emits(" + JavaSource.arguments(rows) + ")";
    }

    static String call(String method, Object... values) {
        return "." + method + "(" + JavaSource.arguments(Arrays.asList(values)) + ")";
    }
}
