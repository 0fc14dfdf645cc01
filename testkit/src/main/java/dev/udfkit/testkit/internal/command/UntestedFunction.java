package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.check.Locator;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Lookup;
import dev.udfkit.testkit.internal.core.function.NothingToRun;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import dev.udfkit.testkit.internal.jar.LegacyTypes;
import dev.udfkit.testkit.internal.laws.cost.Profiler;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.ValidationException;

/** Checks one function as {@code obeysLaws()} would, with no test to say what it is meant to do. */
final class UntestedFunction {
    /** One for each setting that a difference in order may call for. */
    private static final int MOST_ASSUMPTIONS = 3;

    private final FoundFunction candidate;
    private final boolean isAllowed;
    private final CommandOptions command;
    private final List<Setting> settings;
    private final List<String> siblings;

    UntestedFunction(
            FoundFunction candidate,
            boolean isAllowed,
            CommandOptions command,
            List<Setting> settings,
            List<String> siblings) {
        this.settings = settings;
        this.siblings = siblings;
        this.candidate = candidate;
        this.isAllowed = isAllowed;
        this.command = command;
    }

    Result check(ClassLoader loader) {
        try {
            Class<?> function = Class.forName(candidate.name, false, loader);
            Result result =
                    whyNotToRun(function)
                            .map(reason -> notRun(function, reason))
                            .orElseGet(() -> check(function));
            return new Locator(function).locate(result);
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
            String name = ClassUtils.getShortClassName(candidate.name);
            return new Result(Result.Of.FUNCTION, candidate.name)
                    .add(
                            MissingLibrary.behind(name, e)
                                    .orElse(
                                            new Finding("", name + " cannot be loaded: " + e)
                                                    .throwing(e)));
        }
    }

    /**
     * Completes a sentence that starts with its name. The class may be another version of the
     * candidate.
     */
    Optional<String> whyNotToRun(Class<?> function) {
        if (Lookup.isOne(function)) {
            return Optional.of(
                    String.format(
                            "is a lookup function, which gets its types from its connector.\n\nA test can name them:\n\n  assertThatLookup(%s.class)%s.obeysLaws();",
                            function.getSimpleName(), Lookup.SETTINGS));
        }
        Optional<String> outside =
                isAllowed
                        ? Optional.empty()
                        : FunctionCode.of(function).effects().whyNotToRunUnasked();
        if (outside.isPresent()) {
            return Optional.of(
                    String.format(
                            "%s.\n\nThe laws would do so thousands of times. To allow that, name it:\n\n  -Dudfkit.allow=%s\n\nIf that call is in a library that you have relocated, list your own packages in -Dudfkit.ownPackages.",
                            outside.get(), candidate.name.replace('$', '.')));
        } else if (Definition.needsArguments(function) || needsOuterInstance(function)) {
            return Optional.of(
                    String.format(
                            "has no public constructor without arguments, so only a program can register it.\n\nA test can say how to make it:\n\n  %s(() -> new %s(...)).obeysLaws();",
                            FunctionKind.of(function).entry(), function.getSimpleName()));
        } else if (!candidate.isSql && function.getTypeParameters().length > 0) {
            return Optional.of(
                    "is a generic DataStream aggregate, whose types only a program knows.");
        }
        return Optional.empty();
    }

    Options optionsFor(Definition definition) {
        Options options = command.asOptions(definition.kind()).with(Options.MAY_DO_HARM, isAllowed);
        for (Setting setting : settings) {
            options = FunctionSettings.apply(options, setting);
        }
        return options;
    }

    private Result check(Class<?> function) {
        Definition definition = Definition.of(FunctionKind.of(function), function);
        Options options = optionsFor(definition);
        Result declared = FunctionCheck.declaration(definition, options);
        if (!declared.passes()) {
            return refused(function, declared);
        }
        Result result = underLaws(function, definition, options);
        Optional<Throwable> nothingToRun =
                result.stoppedBy().filter(NothingToRun.class::isInstance);
        if (nothingToRun.isPresent()) {
            return Result.ofFunction(function)
                    .add(
                            Finding.ofText("", String.valueOf(nothingToRun.get().getMessage()))
                                    .ranked(Grade.NOT_RUN));
        }
        return definition.kind() != FunctionKind.PROCESS_TABLE
                        && result.failures().stream()
                                .anyMatch(finding -> finding.cause().equals(Finding.UNPROVEN))
                ? withBytesOfSiblings(function, definition, options).orElse(result)
                : result;
    }

    private Optional<Result> withBytesOfSiblings(
            Class<?> function, Definition definition, Options given) {
        List<Integer> positions = new ArrayList<>(SiblingSamples.positionsOfBytes(function));
        positions.removeAll(given.get(Options.INPUTS).keySet());
        SiblingSamples made =
                new SiblingSamples(function, positions.isEmpty() ? List.of() : siblings, command);
        if (made.samples.isEmpty()) {
            return Optional.empty();
        }
        Options options = given;
        for (int position : positions) {
            options =
                    options.with(
                            Options.INPUTS, position, Input.of(Input.Form.SAMPLES, made.samples));
        }
        Result result = underLaws(function, definition, options);
        result.laws.note("its samples are results of " + String.join(", ", made.makers));
        return Optional.of(result).filter(again -> again.grade() != Grade.INCONCLUSIVE);
    }

    private Result refused(Class<?> function, Result declared) {
        boolean isRejected =
                ExceptionUtils.indexOfType(
                                        declared.stoppedBy().orElse(null),
                                        ValidationException.class)
                                >= 0
                        && missingLibrary(declared).isEmpty();
        if (isRejected && candidate.isBase) {
            return notRun(
                    function,
                    "is a base class, and is checked through the functions that extend it.");
        } else if (isRejected && LegacyTypes.areDeclaredBy(function)) {
            return Result.ofFunction(function)
                    .add(
                            new Finding(
                                            "LegacyTypes",
                                            function.getSimpleName()
                                                    + " declares its types for registerFunction, so CREATE FUNCTION rejects it.")
                                    .ranked(Grade.WRONG)
                                    .note(
                                            "Replace getResultType and its like with @DataTypeHint or getTypeInference."));
        }
        return unlessSomethingLacks(function, declared);
    }

    /**
     * Only its author knows whether a function means to depend on order, as LISTAGG does. So a
     * finding that one setting settles is advice, and the laws run again with that setting.
     */
    private Result underLaws(Class<?> function, Definition definition, Options given) {
        List<Finding> assumed = new ArrayList<>();
        Result laws = FunctionCheck.laws(definition, given);
        for (Optional<Finding> order = settledByASetting(laws);
                order.isPresent() && assumed.size() < MOST_ASSUMPTIONS;
                order = settledByASetting(laws)) {
            assumed.add(
                    order.get()
                            .ranked(Grade.ADVICE)
                            .note(
                                    "This is advice, since a function such as LISTAGG or FIRST_VALUE depends on order by design. If this one does not, it is a fault."));
            laws = FunctionCheck.laws(definition, order.get().settling().orElseThrow());
        }
        Result result = unlessSomethingLacks(function, laws);
        for (Finding order : assumed) {
            result.add(order);
            result.laws.mask(order.trial(), "it holds only with the setting that its advice names");
        }
        if (!result.laws.passed().isEmpty()
                && definition.kind() != FunctionKind.PROCESS_TABLE
                && !result.laws.hasEnded()
                && !result.plans.hasEnded()
                && !result.isSlow()) {
            // Whether it may turn the profile's rows down is for the laws to say.
            Result profile = FunctionCheck.profile(definition, given, Profiler.BRIEF);
            profile.costs().filter(costs -> profile.passes()).ifPresent(result::measured);
        }
        return result;
    }

    private static Optional<Finding> settledByASetting(Result result) {
        return result.failures().stream()
                .filter(finding -> finding.settling().isPresent())
                .findFirst();
    }

    /** What follows from a missing library or setting is not the function's fault. */
    private static Result unlessSomethingLacks(Class<?> function, Result result) {
        Optional<Finding> lack =
                missingLibrary(result).or(() -> MissingConfiguration.behind(function, result));
        if (lack.isEmpty()) {
            return result;
        }
        Result rest = Result.ofFunction(function);
        result.laws.findings().stream()
                .filter(finding -> finding.grade().isFault() && result.laws.scenarios() > 0)
                .filter(
                        finding ->
                                ExceptionUtils.indexOfType(finding.thrown(), LinkageError.class) < 0
                                        && MissingLibrary.behind("", finding.thrown()).isEmpty())
                .forEach(rest::add);
        return rest.add(lack.get());
    }

    private static Optional<Finding> missingLibrary(Result result) {
        return Stream.concat(
                        result.stoppedBy().stream(),
                        result.findings().stream().map(Finding::thrown))
                .flatMap(thrown -> MissingLibrary.behind(result.title(), thrown).stream())
                .findFirst();
    }

    private static boolean needsOuterInstance(Class<?> function) {
        return function.isMemberClass() && !Modifier.isStatic(function.getModifiers());
    }

    private static Result notRun(Class<?> function, String reason) {
        return Result.ofFunction(function)
                .add(
                        Finding.ofText("", function.getSimpleName() + " " + reason)
                                .ranked(Grade.NOT_RUN));
    }
}
