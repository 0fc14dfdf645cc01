package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.SqlTypes;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.inputs.Explorer;
import dev.udfkit.testkit.internal.laws.upgrade.RecordedState;
import dev.udfkit.testkit.internal.laws.upgrade.Recorder;
import dev.udfkit.testkit.internal.laws.upgrade.RestoreCheck;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.types.AbstractDataType;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Compares a function with its released version: the calls that they take, their results, and
 * whether the new one restores the old one's state.
 */
final class ReleaseCheck {
    private final FunctionCheck check;
    private final Subject released;
    private final Subject current;
    private final Definition releasedDefinition;
    private final boolean comparesState;

    /** A baseline accepts a difference for these two versions of the code, and for no later one. */
    private final String identity;

    /** It keeps one finding for each cause, though several overloads may show it. */
    private final Ledger found;

    /**
     * @param comparesState false if the released state comes from another Flink, in a file
     */
    ReleaseCheck(FunctionCheck check, Subject current, Definition released, boolean comparesState) {
        this.check = check;
        this.current = current;
        this.releasedDefinition = released;
        this.released = subject(released, check.options);
        this.comparesState = comparesState;
        this.identity =
                "code "
                        + this.released.code().fingerprint()
                        + " to "
                        + current.code().fingerprint();
        this.found = check.result.laws;
    }

    static Finding notCompared(String function, String what, String why) {
        return new Finding(
                        Finding.NOT_COMPARED,
                        function + ": " + what + " could not be compared, since " + why + ".")
                .ranked(Grade.NOT_RUN)
                .causedBy(what);
    }

    /** State that does not restore, in the words of a release. */
    static Finding ofState(Finding failure, String identity) {
        Finding finding =
                Finding.difference(
                                Finding.STATE,
                                failure.sentence(),
                                identity + ", " + failure.sentence())
                        .ranked(Grade.WRONG)
                        .causedBy(Finding.STATE);
        failure.paragraphs().forEach(finding::note);
        return finding.note(
                "Start its jobs without their savepoints, or keep what they have stored readable. A changed function can get a new name.\n"
                        + Manual.see("upgrades.md#what-restores"));
    }

    void run() {
        if (released.kind() != current.kind()) {
            changed("is another kind of function now");
            return;
        }
        CallChanges.of(released, current).forEach(this::changed);
        if (released.kind() != FunctionKind.PROCESS_TABLE) {
            List<Target> before = overloadsOf(released);
            compareOverloads(before);
            compareNewOverloads(before);
        } else if (released.calls().get(0).tables.size() == current.calls().get(0).tables.size()) {
            compareProcessCalls();
        }
    }

    private void compareOverloads(List<Target> before) {
        for (Target old : before) {
            counterpartOf(old, check.definition, current)
                    .ifPresentOrElse(
                            now ->
                                    compare(
                                            new Version(old, check.options),
                                            now,
                                            before.size(),
                                            false),
                            () ->
                                    changed(
                                            "no longer takes "
                                                    + CallChanges.describe(old.signature())));
        }
    }

    /** A new overload takes over the calls that Flink used to cast for a wider one. */
    private void compareNewOverloads(List<Target> before) {
        Set<String> known =
                before.stream().map(old -> CallChanges.describe(old.signature())).collect(toSet());
        for (Target now : overloadsOf(current)) {
            if (!known.contains(CallChanges.describe(now.signature()))
                    && before.stream()
                            .anyMatch(old -> CallChanges.fits(now.signature(), old.signature()))) {
                counterpartOf(now, releasedDefinition, released)
                        .ifPresent(
                                old ->
                                        compare(
                                                old,
                                                new Version(now, check.options),
                                                before.size(),
                                                true));
            }
        }
    }

    private void compareProcessCalls() {
        List<Version> before = calls(releasedDefinition, released);
        List<Version> now = calls(check.definition, current);
        for (int i = 0; i < before.size(); i++) {
            Version old = before.get(i);
            // Reordered arguments reorder the calls. Renamed ones keep their places.
            Version same =
                    now.stream()
                            .filter(call -> scalarsOf(call).containsAll(scalarsOf(old)))
                            .findFirst()
                            .orElse(now.get(i % now.size()));
            compare(old, same, before.size(), false);
        }
    }

    private static Set<String> scalarsOf(Version version) {
        return version.signature().call().orElseThrow().scalars.stream()
                .map(ScalarArgument::toString)
                .collect(toSet());
    }

    private List<Target> overloadsOf(Subject version) {
        return Version.in(
                        version.classLoader(),
                        () -> Overload.all(version, check.options, note -> {}, target -> true))
                .stream()
                .map(Overload::target)
                .collect(toList());
    }

    private List<Version> calls(Definition definition, Subject version) {
        Options pinned = SameCall.of(version, released, current, check.options);
        Subject subject = subject(definition, pinned);
        Options options = subject.resolve(pinned);
        return Version.in(subject.classLoader(), subject::overloads).stream()
                .map(target -> new Version(target, options))
                .collect(toList());
    }

    /** What the other version makes of a call that one takes. */
    private Optional<Version> counterpartOf(Target target, Definition definition, Subject other) {
        Signature signature = target.signature();
        Options options = check.options;
        for (Map.Entry<Integer, @Nullable Object> literal : signature.literals().entrySet()) {
            options =
                    options.with(
                            Options.INPUTS,
                            literal.getKey(),
                            Input.of(
                                    Input.Form.CONSTANT,
                                    Collections.singletonList(
                                            signature
                                                    .arguments()
                                                    .get(literal.getKey())
                                                    .toJava(literal.getValue()))));
        }
        if (current.kind() == FunctionKind.STREAM_AGGREGATE) {
            return Optional.of(new Version(other.overloads().get(0), options));
        }
        List<DataType> types =
                signature.argumentTypes().stream().map(SqlTypes::withoutClasses).collect(toList());
        // Flink fills up the optional arguments that a call leaves out.
        List<List<DataType>> calls =
                Stream.concat(Stream.of(types), other.withOptionalArguments(types).stream())
                        .collect(toList());
        for (List<DataType> call : calls) {
            try {
                Options typed =
                        options.with(
                                Options.ARGUMENT_TYPES,
                                call.stream()
                                        .<AbstractDataType<?>>map(
                                                type -> ConvertedType.in(type, other.classLoader()))
                                        .collect(toList()));
                return Optional.of(
                        new Version(subject(definition, typed).overloads().get(0), typed));
            } catch (AssertionError | IllegalStateException rejected) {
                // Flink's inference has turned it down, or the class of a RAW type is gone.
            }
        }

        return Optional.empty();
    }

    /**
     * @param isTakenOver whether the call is the new version's, so that its narrower types lose
     *     nothing
     */
    private void compare(Version before, Version now, int overloads, boolean isTakenOver) {
        try (before;
                now) {
            Optional<FunctionFailure> failed = before.failureToOpen();
            Optional<FunctionFailure> fails = now.failureToOpen();
            if (failed.isPresent() && fails.isPresent()) {
                throw fails.get();
            } else if (failed.isPresent() || fails.isPresent()) {
                changed(
                        failed.isPresent()
                                ? "failed to open, and no longer does"
                                : "now fails to open");
                return;
            }
            if (!isTakenOver) {
                CallChanges.ofArguments(before.signature(), now.signature(), current.kind())
                        .forEach(this::changed);
            }
            CallChanges.of(before, now).forEach(this::changed);
            boolean hasTheSameSteps =
                    before.signature().call().isEmpty()
                            || CallChanges.describe(before.signature())
                                    .equals(CallChanges.describe(now.signature()));
            for (Version version : List.of(before, now)) {
                Explorer explorer =
                        new Explorer(
                                version.overload.target().subject(), version.options, new Ledger());
                check.watch(explorer);
                explorer.explore(
                        version.overload, LawsCheck.effort(current) / Math.sqrt(overloads));
            }
            if (hasTheSameSteps) {
                before.overload
                        .generator()
                        .adopt(now.overload.generator(), row -> before.take(row, now));
            }
            if (!released.isDeterministic() || !current.isDeterministic()) {
                found.add(
                        notCompared(
                                current.name(),
                                "its results",
                                "it says that it is not deterministic"));
            } else if (!hasTheSameSteps
                    || before.signature().result().columns()
                            != now.signature().result().columns()) {
                found.add(notCompared(current.name(), "its results", "its columns have changed"));
            } else {
                new ResultChanges(before, now, identity).find(check, overloads).forEach(found::add);
            }
            if (comparesState) {
                compareState(before, now, hasTheSameSteps);
            }
        }
    }

    private void compareState(Version before, Version now, boolean hasTheSameSteps) {
        Optional<Recorder> reader = Recorder.of(now.session);
        Optional<RecordedState> recorded =
                Recorder.of(before.session)
                        .filter(writer -> reader.isPresent())
                        .map(
                                writer -> {
                                    RecordedState state =
                                            before.call(
                                                    () ->
                                                            writer.record(
                                                                    before.overload.generator(),
                                                                    true));
                                    return hasTheSameSteps
                                            ? reader.orElseThrow()
                                                    .adopt(
                                                            state,
                                                            writer,
                                                            row -> now.take(row, before))
                                            : state;
                                });
        recorded.flatMap(
                        state ->
                                new RestoreCheck(
                                                reader.orElseThrow(),
                                                state,
                                                "of the released version",
                                                true)
                                        .run())
                .ifPresent(failure -> found.add(ofState(failure, identity)));
        if (current.kind() == FunctionKind.STREAM_AGGREGATE
                || recorded.filter(state -> !state.hasGroups()).isPresent()) {
            found.add(
                    notCompared(
                            current.name(),
                            "its state",
                            recorded.isEmpty()
                                    ? "DataStream keeps state by other rules"
                                    : "it takes no generated input"));
        }
    }

    private Subject subject(Definition definition, Options options) {
        return Version.in(
                definition.functionClass().orElseThrow().getClassLoader(),
                () -> Subject.of(definition, options, current.watchdog()));
    }

    private void changed(String what) {
        found.add(Finding.difference(Finding.CALLS, current.name() + " " + what + ".", what));
    }
}
