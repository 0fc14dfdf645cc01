package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.IndependentGroups;
import dev.udfkit.testkit.internal.laws.Reference;
import dev.udfkit.testkit.internal.laws.example.ExamplePath;
import dev.udfkit.testkit.internal.laws.threads.Sharing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Writes a finding as an assertion that a user can paste into a test. */
final class ExampleSource {
    private static final int LONGEST = 12;

    private final Overload overload;
    private final Target target;
    private final Options options;

    ExampleSource(Overload overload, Options options) {
        this.overload = overload;
        this.target = overload.target();
        this.options = options;
    }

    /** Empty unless the assertion can be written, and would fail. */
    Optional<String> of(Finding finding) {
        Scenario scenario = finding.scenario();
        boolean byReference = finding.isOf(Reference.class) && finding.mismatch().isPresent();
        // Nobody else knows the right answer to a call that goes wrong.
        if ((!byReference && !target.kind().aggregates())
                || options.find(Options.LOOKUP_ROW).isPresent()
                || scenario.size() > (target.kind().aggregates() ? LONGEST : 1)
                || (finding.isOf(IndependentGroups.class)
                        && Sharing.hasStaticState(target.subject().code()))
                || scenario.size() == 0
                || !JavaSource.canShow(scenario.addedRows())) {
            return Optional.empty();
        }
        Session<?> session = overload.newSession(options);
        try {
            // The plain result may be the wrong one of the two.
            boolean isKnown =
                    byReference
                            || (finding.isOf(DataViews.class) && finding.mismatch().isPresent());
            Object expected =
                    isKnown ? finding.mismatch().orElseThrow().expected() : session.plain(scenario);
            return JavaSource.canShow(expected)
                            && fails(session, Example.giving(scenario, expected))
                    ? Optional.of(source(scenario, expected))
                    : Optional.empty();
        } catch (FunctionFailure noResultToExpect) {
            return Optional.empty();
        } finally {
            session.renew();
        }
    }

    private static boolean fails(Session<?> session, Example example) {
        session.renew();
        List<ExamplePath> paths = new ArrayList<>(List.of(ExamplePath.plain(session, example)));
        session.asAggregate()
                .ifPresent(aggregate -> paths.addAll(ExamplePath.of(aggregate, example)));
        return paths.stream()
                .anyMatch(path -> path.run(List.of(example.scenario())).get(0).fails());
    }

    private String source(Scenario scenario, @Nullable Object expected) {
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
        calls.add(
                ".given("
                        + scenario.steps().stream().map(this::change).collect(joining(", "))
                        + ")");
        calls.add(outcome(expected));
        String chain = "\n      " + String.join("\n      ", calls) + ";";
        Class<?> type = target.subject().functionClass();
        return target.subject().isMadeByDefault() && options.find(Options.COMPARISON).isEmpty()
                ? "  "
                        + target.kind().entry()
                        + "("
                        + ClassUtils.getShortClassName(type)
                        + ".class)"
                        + chain
                : "  // After your own "
                        + target.kind().entry()
                        + "(...), with its comparison if it has one:"
                        + chain;
    }

    private String change(Step step) {
        String values = JavaSource.arguments(step.row().fields());
        return target.kind().aggregates()
                ? (step.adds() ? "insert(" : "delete(") + values + ")"
                : values;
    }

    private String outcome(@Nullable Object expected) {
        if (target.kind() != FunctionKind.TABLE && target.kind() != FunctionKind.TABLE_AGGREGATE) {
            return ".returns(" + JavaSource.of(expected) + ")";
        }
        List<?> rows =
                expected instanceof Bag
                        ? ((Bag) expected).rows()
                        : (List<?>) requireNonNull(expected);
        return rows.isEmpty() ? ".emitsNothing()" : ".emits(" + JavaSource.arguments(rows) + ")";
    }

    private static String call(String method, Object... values) {
        return "." + method + "(" + JavaSource.arguments(Arrays.asList(values)) + ")";
    }
}
