package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.NothingToRun;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import dev.udfkit.testkit.internal.jar.LegacyTypes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.util.TemporaryClassLoaderContext;

/**
 * Compares one function with its released version, under the guards and the settings that its own
 * check has.
 */
final class ReleasedFunction {
    private final FoundFunction function;
    private final UntestedFunction guards;
    private final String name;

    ReleasedFunction(FoundFunction function, UntestedFunction guards) {
        this.function = function;
        this.guards = guards;
        this.name =
                ClassUtils.getShortClassName(
                        function.name.substring(function.name.lastIndexOf('$') + 1));
    }

    /**
     * On the released version's Flink. The result has findings only if there is state, and it could
     * not be recorded.
     */
    Result record(ClassLoader loader, Path stateFile) {
        Result result = new Result(Result.Of.FUNCTION, function.name);
        define(function, loader, "its released version", result)
                .filter(
                        definition ->
                                definition.kind().takesGroups()
                                        && definition.kind() != FunctionKind.STREAM_AGGREGATE)
                .ifPresent(
                        definition ->
                                enter(
                                        FunctionCheck.recording(
                                                definition, optionsFor(definition), stateFile),
                                        result));
        return result;
    }

    /**
     * @param flink that of the released version, or empty if it is this one
     */
    Result compare(
            ClassLoader loader,
            FoundFunction released,
            ClassLoader releasedLoader,
            String flink,
            Path stateFile) {
        Result result = new Result(Result.Of.FUNCTION, function.name);
        if (flink.startsWith("1.")) {
            LegacyTypes.onFlink2(function, loader).ifPresent(result::add);
        }
        Result unusable = new Result(Result.Of.FUNCTION, function.name);
        Optional<Definition> current = define(function, loader, "it", unusable);
        if (current.isPresent() && Files.exists(stateFile)) {
            enter(
                    FunctionCheck.restore(
                            current.get(), optionsFor(current.get()), stateFile, flink),
                    result);
        }
        Optional<Definition> old =
                define(
                        released,
                        releasedLoader,
                        "its released version",
                        current.isPresent()
                                ? result
                                : new Result(Result.Of.FUNCTION, released.name));
        if (old.isPresent() && current.isPresent()) {
            enter(
                    FunctionCheck.release(
                            old.get(), current.get(), optionsFor(current.get()), flink.isEmpty()),
                    result);
        } else if (old.isPresent() && !isOnlyHeldBack(loader)) {
            result.add(
                    Finding.difference(
                            Finding.CALLS,
                            name + " can no longer be created from SQL.",
                            "cannot be created"));
        } else {
            unusable.eachFinding().forEach(result::add);
        }
        return result;
    }

    /** A comparison runs no job. */
    private Options optionsFor(Definition definition) {
        return guards.optionsFor(definition).without(Options.PLANS);
    }

    /**
     * Whether the guards or a missing library have kept it from running, and not its declaration.
     */
    private boolean isOnlyHeldBack(ClassLoader loader) {
        try {
            Class<?> type = Class.forName(function.name, false, loader);
            return !Definition.needsArguments(type) && guards.whyNotToRun(type).isPresent();
        } catch (ClassNotFoundException | LinkageError lacksALibrary) {
            return true;
        }
    }

    /** Empty unless it may run, and Flink accepts it. The result then says why. */
    private Optional<Definition> define(
            FoundFunction version, ClassLoader loader, String which, Result result) {
        TemporaryClassLoaderContext context = TemporaryClassLoaderContext.of(loader);
        Optional<String> obstacle;
        try (context) {
            Class<?> type = Class.forName(version.name, false, loader);
            Definition definition = Definition.of(FunctionKind.of(type), type);
            obstacle =
                    guards.whyNotToRun(type)
                            .map(why -> which + " " + why.lines().findFirst().orElse(""));
            if (obstacle.isEmpty()) {
                Result declared = FunctionCheck.declaration(definition, optionsFor(definition));
                if (declared.passes()) {
                    return Optional.of(definition);
                } else if (declared.laws.hasEnded()) {
                    enter(declared, result);
                    return Optional.empty();
                }
                obstacle =
                        Optional.of(
                                "Flink "
                                        + EnvironmentInformation.getVersion()
                                        + " does not accept "
                                        + which
                                        + ".");
            }
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
            obstacle = Optional.of(which + " cannot be loaded: " + e + ".");
        }
        result.add(
                new Finding(
                                Finding.NOT_COMPARED,
                                name + " was not compared, since " + obstacle.orElseThrow())
                        .ranked(Grade.NOT_RUN));
        return Optional.empty();
    }

    /**
     * Anything but a difference has stopped the comparison, and may be the fault of either version.
     */
    private void enter(Result compared, Result result) {
        boolean isSkipped = compared.stoppedBy().filter(NothingToRun.class::isInstance).isPresent();
        List<Finding> findings = new ArrayList<>(compared.eachFinding());
        // A result tells what has stopped it only if it has no other failure.
        compared.stoppedBy()
                .filter(cause -> findings.stream().allMatch(Finding::isOfARelease))
                .ifPresent(
                        cause ->
                                findings.add(
                                        Finding.ofText("", String.valueOf(cause.getMessage()))
                                                .ranked(Grade.INCONCLUSIVE)));
        findings.stream()
                .filter(finding -> finding.isOfARelease() || finding.fails())
                .forEach(
                        finding ->
                                result.add(
                                        finding.isOfARelease()
                                                ? finding
                                                : finding.asObstacle(name)
                                                        .ranked(
                                                                isSkipped
                                                                        ? Grade.NOT_RUN
                                                                        : Grade.INCONCLUSIVE)));
    }
}
