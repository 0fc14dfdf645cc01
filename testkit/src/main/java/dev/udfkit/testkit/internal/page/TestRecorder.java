package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.Listeners;
import dev.udfkit.testkit.internal.check.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.opentest4j.TestAbortedException;

/**
 * Writes the page from the checks that a project's tests make, if the system property {@code
 * udfkit.reports} names a folder for it.
 */
public final class TestRecorder implements TestExecutionListener, Listeners.Listener {
    private final String folder = System.getProperty("udfkit.reports", "");
    private final SourceFiles sources =
            new SourceFiles(
                    Stream.of("java", "kotlin", "scala")
                            .map(language -> Path.of("src", "main", language))
                            .collect(toList()));
    private final List<PageEntry> entries = new ArrayList<>();

    /** A failed check counts once a test fails by it: some tests expect a function to be wrong. */
    private final IdentityHashMap<Throwable, PageEntry> unconfirmed = new IdentityHashMap<>();

    /** Called by JUnit's service loader. */
    public TestRecorder() {}

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (!folder.isEmpty()) {
            Listeners.add(this);
        }
    }

    @Override
    public synchronized void ended(Result result, @Nullable Throwable thrown) {
        if (thrown != null
                || result.isOfLaws()
                || result.isOfExample()
                || result.costs().isPresent()) {
            result.definition()
                    .functionClass()
                    .ifPresent(
                            function ->
                                    note(Entries.of(function, result, thrown, sources), thrown));
        }
    }

    @Override
    public synchronized void stopped(Class<?> function, Throwable thrown) {
        Remark remark =
                thrown instanceof TestAbortedException
                        ? new Remark(Grade.NOT_RUN, String.valueOf(thrown.getMessage()))
                        : Entries.remarkOn(thrown);
        note(Entries.of(function).add(remark), thrown);
    }

    @Override
    public synchronized void checkedJar(
            String name, List<String> problems, @Nullable Throwable thrown) {
        note(PageEntry.ofJar(name, problems), thrown);
    }

    @Override
    public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
        result.getThrowable().ifPresent(this::confirm);
    }

    @Override
    public synchronized void testPlanExecutionFinished(TestPlan plan) {
        Listeners.remove(this);
        if (!entries.isEmpty()) {
            try {
                new SharedPage(Path.of(folder)).add(entries);
            } catch (IOException e) {
                throw new UncheckedIOException("udfkit cannot write its page to " + folder, e);
            }
        }
        entries.clear();
        unconfirmed.clear();
    }

    private void note(PageEntry entry, @Nullable Throwable thrown) {
        if (thrown == null) {
            entries.add(entry);
        } else {
            unconfirmed.putIfAbsent(thrown, entry);
        }
    }

    /** {@code assertAll} keeps its failures as suppressed ones. */
    private void confirm(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            Stream.concat(Stream.of(cause), Stream.of(cause.getSuppressed()))
                    .map(unconfirmed::remove)
                    .filter(Objects::nonNull)
                    .forEach(entries::add);
        }
    }
}
