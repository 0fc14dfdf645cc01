package dev.udfkit.testkit.internal.check;

import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.NothingToRun;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.inputs.Explorer;
import dev.udfkit.testkit.internal.laws.upgrade.RecordedState;
import dev.udfkit.testkit.internal.laws.upgrade.Recorder;
import dev.udfkit.testkit.internal.laws.upgrade.RestoreCheck;
import dev.udfkit.testkit.internal.laws.upgrade.StateFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Checks that today's version of a function can go on from the state in a file, and records that
 * file.
 */
final class UpgradeCheck {
    private static final String RECORD_PROPERTY = "udfkit.record";

    private final FunctionCheck check;
    private final Subject subject;
    private final Options options;
    private final Path file;
    private final List<Overload> overloads;

    UpgradeCheck(FunctionCheck check, Subject subject, Path file) {
        this.check = check;
        this.subject = subject;
        this.options = check.options;
        this.file = file;
        if (subject.kind() == FunctionKind.STREAM_AGGREGATE) {
            throw new IllegalArgumentException(
                    "canRestore is for SQL aggregates. DataStream keeps state by other rules.");
        } else if (options.find(Options.PLANS).isPresent()) {
            throw new IllegalArgumentException(
                    "canRestore runs in memory only, so drop onCluster.");
        }
        this.overloads =
                Overload.all(subject, options, skippedByTheTestsOwnValues -> {}, target -> true);
    }

    Optional<Finding> run() {
        if (!Files.exists(file)) {
            if (!Boolean.getBoolean(RECORD_PROPERTY)) {
                throw new Inconclusive(
                        "There is no state file at "
                                + file.toAbsolutePath()
                                + ".\nOn the released version of "
                                + subject.name()
                                + ", run the test once with -D"
                                + RECORD_PROPERTY
                                + "=true, and commit the file.\n"
                                + Manual.see("upgrades.md#recording-the-state"));
            }
            record();
            System.out.println(
                    "Recorded the state of "
                            + subject.name()
                            + " in "
                            + file
                            + ". Commit that file.");
        }
        return verify("in " + file.getFileName(), false)
                .map(
                        finding ->
                                finding.note(
                                                "Keep the "
                                                        + (subject.kind().aggregates()
                                                                ? "accumulator"
                                                                : "state")
                                                        + " as it was, or release the change as a new function.\nIf no job has to restore, delete the file and record it again.")
                                        .note(Manual.see("upgrades.md#what-restores")));
    }

    /** Never overwrites: recording again by accident would approve any change. */
    void record() {
        Explorer explorer = new Explorer(subject, options, new Ledger());
        check.watch(explorer);
        List<RecordedState> recordings = new ArrayList<>();
        for (Overload overload : overloads) {
            explorer.explore(overload, LawsCheck.effort(subject) / Math.sqrt(overloads.size()));
            RecordedState recording =
                    withRecorder(
                            overload, recorder -> recorder.record(overload.generator(), false));
            if (!recording.hasGroups()) {
                throw new Report(
                                overload.target().name()
                                        + " takes no generated scenario, so there is nothing to record.")
                        .paragraph(Unproven.supplyValues(overload.target().signature(), options))
                        .toError(null);
            }
            recordings.add(recording);
        }
        try {
            StateFile.write(file, subject.functionClass().getName(), recordings);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file.toAbsolutePath(), e);
        }
    }

    /** See {@link RestoreCheck} for the parameters. */
    Optional<Finding> verify(String source, boolean isOfARelease) {
        List<RecordedState> recordings = read();
        for (int i = 0; i < recordings.size(); i++) {
            RecordedState recorded = recordings.get(i);
            // The calls of a process table function differ only in their constants, and keep their
            // order.
            // For others, the state may still fit new argument types, if it is clear which overload
            // is meant.
            Optional<Overload> meant =
                    subject.kind() == FunctionKind.PROCESS_TABLE || overloads.size() == 1
                            ? Optional.of(overloads.get(i % overloads.size()))
                            : overloads.stream()
                                    .filter(
                                            overload ->
                                                    withRecorder(
                                                            overload,
                                                            recorder ->
                                                                    new RestoreCheck(
                                                                                    recorder,
                                                                                    recorded,
                                                                                    source,
                                                                                    isOfARelease)
                                                                            .takesTheSameArguments()))
                                    .findFirst();
            Optional<Finding> found =
                    meant.isEmpty()
                            ? Optional.of(
                                    Finding.of(
                                            new Report(
                                                    subject.name()
                                                            + " cannot restore the state "
                                                            + source
                                                            + ": it no longer takes "
                                                            + recorded.arguments()
                                                            + ".")))
                            : withRecorder(
                                    meant.get(),
                                    recorder ->
                                            new RestoreCheck(
                                                            recorder,
                                                            recorded,
                                                            source,
                                                            isOfARelease)
                                                    .run());
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private List<RecordedState> read() {
        try {
            return StateFile.read(file);
        } catch (IOException e) {
            throw new Inconclusive(
                    file
                            + " "
                            + (e.getClass() == IOException.class
                                    ? e.getMessage()
                                    : "cannot be read: " + e)
                            + ".",
                    e);
        }
    }

    /** A function that does not open is reported as such, and not as one that cannot restore. */
    private <T> T withRecorder(Overload overload, Function<Recorder, T> work) {
        try (Session<?> session = overload.newSession(options)) {
            session.shared();
            return work.apply(
                    Recorder.of(session)
                            .orElseThrow(
                                    () ->
                                            new NothingToRun(
                                                    subject.name()
                                                            + " takes its table row by row, and has no state to restore.")));
        }
    }
}
