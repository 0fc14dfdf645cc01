package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** The overloads with an array, a row or a map for a type that the function leaves open. */
final class OpenTypes {
    private final Options options;
    private final List<Overload> simple;
    private final List<Overload> composite = new ArrayList<>();

    /**
     * @param simple the overloads that are checked in any case
     */
    OpenTypes(Subject subject, Options options, List<Overload> simple) {
        this.options = options;
        this.simple = simple;
        // What the test says about its function was not written with such types in mind.
        boolean wanted =
                options.find(Options.REFERENCE).isEmpty()
                        && options.find(Options.COMPARISON).isEmpty()
                        && !options.get(Options.MUST_RETRACT);
        for (Target target : wanted ? subject.furtherOverloads() : List.<Target>of()) {
            try {
                // No Java map can hold such a result, so no function means to give it.
                if (!ConvertedType.isMapWithArrayKeys(target.signature().result().dataType())) {
                    composite.add(new Overload(target, options, new FoundInputs()));
                }
            } catch (Misfit ofTheTestsOwnValues) {
                // They say which types are meant.
            }
        }
    }

    List<Overload> composite() {
        return composite;
    }

    /**
     * A function that fails on every array is not meant for arrays, and its first query would say
     * so. The same goes for simple types, if it takes only composite ones.
     */
    List<Overload> notMeant() {
        if (simple.get(0)
                .target()
                .signature()
                .call()
                .filter(call -> call.scalars.stream().anyMatch(scalar -> scalar.isGuessed))
                .isPresent()) {
            return withUnfitScalars();
        }
        List<Overload> failing = composite.stream().filter(this::failsAlways).collect(toList());
        if (failing.size() < composite.size() && simple.stream().allMatch(this::failsAlways)) {
            failing.addAll(0, simple);
        }
        return failing;
    }

    /** Offers the setting that keeps the laws to the first simple overload. */
    void offerRemedy(Finding finding) {
        List<String> types =
                simple.get(0).target().signature().arguments().stream()
                        .map(ConvertedType::toString)
                        .collect(toList());
        finding.offering(
                "If no query passes such a type, name one that it does:",
                List.of(new Setting("withArgumentTypes", types)));
    }

    /**
     * The scalar arguments of a process table function are open in the same way. With nothing but
     * unfit ones, a number shows a fault, but text does not.
     */
    private List<Overload> withUnfitScalars() {
        List<Overload> failing = simple.stream().filter(this::failsAlways).collect(toList());
        if (failing.size() < simple.size()) {
            // To leave out an optional argument is no guess: the function has said that it may be.
            return failing.stream()
                    .filter(
                            overload ->
                                    simple.stream()
                                            .noneMatch(
                                                    other ->
                                                            !failing.contains(other)
                                                                    && callOf(overload)
                                                                            .onlyOmitsFrom(
                                                                                    callOf(other))))
                    .collect(toList());
        }
        Target first = simple.get(0).target();
        ProcessCall call = callOf(simple.get(0));
        if (call.scalars.stream()
                .anyMatch(
                        scalar ->
                                scalar.isGuessed
                                        && !scalar.type
                                                .getLogicalType()
                                                .isAnyOf(
                                                        LogicalTypeFamily.NUMERIC,
                                                        LogicalTypeFamily.INTERVAL))) {
            throw new Inconclusive(
                    "The check of "
                            + first.subject().name()
                            + " is inconclusive: it fails on every row when it is called with "
                            + first.signature()
                            + ".\n\nGive it real arguments:\n\n"
                            + Unproven.constants(call).orElse("")
                            + "\n\n"
                            + Manual.see("process.md#values"));
        }
        return List.of();
    }

    private static ProcessCall callOf(Overload overload) {
        return overload.target().signature().call().orElseThrow();
    }

    private boolean failsAlways(Overload overload) {
        Session<?> session = overload.newSession(options);
        try {
            return session.samples().stream()
                    .filter(row -> row.fields().stream().allMatch(OpenTypes::isFilled))
                    .allMatch(
                            row ->
                                    session.plainFailure(Scenario.inserting(List.of(row)))
                                            .isPresent());
        } finally {
            session.renew();
        }
    }

    private static boolean isFilled(@Nullable Object value) {
        return PlainValues.leaves(value).anyMatch(leaf -> true);
    }
}
