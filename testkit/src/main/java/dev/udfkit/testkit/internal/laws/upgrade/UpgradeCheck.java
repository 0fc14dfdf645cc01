package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks that today's version of an aggregate can go on from the state in a file. */
public final class UpgradeCheck {
    private static final String RECORD_PROPERTY = "udfkit.record";

    private final Subject subject;
    private final Options options;
    private final Path file;
    private final List<Overload> overloads;

    public UpgradeCheck(Subject subject, Options options, Path file) {
        if (subject.kind() == FunctionKind.STREAM_AGGREGATE) {
            throw new IllegalArgumentException(
                    "canRestore is for SQL aggregates. DataStream keeps state by other rules.");
        } else if (options.find(Options.PLANS).isPresent()) {
            throw new IllegalArgumentException(
                    "canRestore runs in memory only, so drop onCluster.");
        }
        this.subject = subject;
        this.options = options;
        this.file = file;
        this.overloads =
                Overload.all(subject, options, skippedByTheTestsOwnValues -> {}, target -> true);
    }

    public Optional<Finding> run() {
        if (!Files.exists(file)) {
            record();
        }
        return read().stream().map(this::verify).flatMap(Optional::stream).findFirst();
    }

    /** Never overwrites: recording again by accident would approve any change. */
    private void record() {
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
        List<RecordedState> recordings = new ArrayList<>();
        for (Overload overload : overloads) {
            try (AggregateSession session = open(overload)) {
                recordings.add(new Recorder(session).record(overload.generator()));
            }
        }
        try {
            StateFile.write(file, subject.functionClass().getName(), recordings);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file.toAbsolutePath(), e);
        }
        System.out.println(
                "Recorded the state of " + subject.name() + " in " + file + ". Commit that file.");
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

    private Optional<Finding> verify(RecordedState recorded) {
        for (Overload overload : overloads) {
            try (AggregateSession session = open(overload)) {
                Recorder recorder = new Recorder(session);
                // Other argument types alone break no savepoint, if it is clear which overload is
                // meant.
                if (overloads.size() == 1
                        || recorder.describe().arguments.equals(recorded.arguments)) {
                    return verify(recorded, recorder);
                }
            }
        }
        return Optional.of(
                Finding.of(failure("it no longer takes " + recorded.arguments + ".", List.of())));
    }

    private Optional<Finding> verify(RecordedState recorded, Recorder recorder) {
        RecordedState current = recorder.describe();
        List<String> typeChanges = StateLayout.differences(recorded.fields, current.fields);
        if (!typeChanges.isEmpty()) {
            return advised(
                    failure(
                            "Flink rejects a savepoint whose accumulator has another type.",
                            typeChanges),
                    null);
        }
        List<String> rawChanges = StateLayout.differences(recorded.rawFields, current.rawFields);
        for (RecordedState.Group group : recorded.groups) {
            Map<String, String> results;
            try {
                results = recorder.replay(group, current.arguments.equals(recorded.arguments));
            } catch (FunctionFailure thrown) {
                return advised(
                        failure("it " + thrown.describe(), rawChanges).fact("rows", group.rows),
                        thrown.thrown());
            }
            for (Map.Entry<String, String> then : group.results.entrySet()) {
                String after = then.getKey();
                String now = results.getOrDefault(after, then.getValue());
                if (!recorder.same(then.getValue(), now)) {
                    String when =
                            after.equals(Recorder.RESTORED)
                                    ? ""
                                    : ", then " + after + " of the first";
                    return advised(
                            failure(
                                            "it reads another result from it, and Flink would not notice.",
                                            rawChanges)
                                    .fact("rows", group.rows + when)
                                    .fact("recorded", then.getValue())
                                    .fact("but is", now),
                            null);
                }
            }
        }
        return Optional.empty();
    }

    private Report failure(String reason, List<String> changes) {
        return new Report(
                        subject.name()
                                + " cannot restore the state in "
                                + file.getFileName()
                                + ": "
                                + reason)
                .paragraph(changes.stream().map(change -> "  " + change).collect(joining("\n")));
    }

    private static Optional<Finding> advised(Report report, @Nullable Throwable cause) {
        Finding finding =
                Finding.of(report)
                        .note(
                                "Keep the accumulator as it was, or release the change as a new function.\nIf no job has to restore, delete the file and record it again.")
                        .note(Manual.see("upgrades.md#what-restores"));
        return Optional.of(cause == null ? finding : finding.throwing(cause));
    }

    /** A function that does not open is reported as such, and not as one that cannot restore. */
    private AggregateSession open(Overload overload) {
        AggregateSession session = (AggregateSession) overload.newSession(options);
        session.shared();
        return session;
    }
}
