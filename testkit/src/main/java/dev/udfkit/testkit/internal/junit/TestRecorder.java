package dev.udfkit.testkit.internal.junit;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.page.SharedPage;
import dev.udfkit.testkit.internal.page.SourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Writes the page from the checks that a project's tests make, if the system property {@code
 * udfkit.reports} names a folder for it.
 */
public final class TestRecorder implements TestExecutionListener {
    private final BiConsumer<Result, @Nullable Throwable> recorder = this::note;
    private final String folder = System.getProperty("udfkit.reports", "");
    private final SourceFiles sources =
            new SourceFiles(
                    Stream.of("java", "kotlin", "scala")
                            .map(language -> Path.of("src", "main", language))
                            .collect(toList()));
    private final List<Result> results = new ArrayList<>();

    /** A failed check counts once a test fails by it: some tests expect a function to be wrong. */
    private final IdentityHashMap<Throwable, Result> unconfirmed = new IdentityHashMap<>();

    /** Called by JUnit's service loader. */
    public TestRecorder() {}

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (!folder.isEmpty()) {
            Asserts.RECORDERS.add(recorder);
        }
    }

    @Override
    public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
        result.getThrowable().ifPresent(this::confirm);
    }

    @Override
    public synchronized void testPlanExecutionFinished(TestPlan plan) {
        Asserts.RECORDERS.remove(recorder);
        if (!results.isEmpty()) {
            try {
                new SharedPage(Path.of(folder)).add(results, sources);
            } catch (IOException e) {
                throw new UncheckedIOException("udfkit cannot write its page to " + folder, e);
            }
        }
        results.clear();
        unconfirmed.clear();
    }

    private synchronized void note(Result result, @Nullable Throwable thrown) {
        if (result.name().isEmpty()) {
            // Its supplier has given no function.
            return;
        } else if (thrown == null) {
            results.add(result);
        } else {
            unconfirmed.putIfAbsent(thrown, result);
        }
    }

    /** {@code assertAll} keeps its failures as suppressed ones. */
    private void confirm(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            Stream.concat(Stream.of(cause), Stream.of(cause.getSuppressed()))
                    .map(unconfirmed::remove)
                    .filter(Objects::nonNull)
                    .forEach(results::add);
        }
    }
}
