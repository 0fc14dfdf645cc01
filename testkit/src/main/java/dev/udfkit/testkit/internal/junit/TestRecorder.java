package dev.udfkit.testkit.internal.junit;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.page.SharedPage;
import dev.udfkit.testkit.internal.page.SourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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

    private final List<Result> results = new ArrayList<>();

    /** A failed check counts once a test fails by it: some tests expect a function to be wrong. */
    private final IdentityHashMap<Throwable, Result> unconfirmed = new IdentityHashMap<>();

    /** The query that the test on each thread has last asserted on. */
    private final Map<Thread, String> lastQuery = new HashMap<>();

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
        int known = results.size();
        result.getThrowable().ifPresent(this::confirm);
        String query = lastQuery.remove(Thread.currentThread());
        // An assertion of AssertJ's, on rows or on a failure, is no check of the kit's.
        if (query != null
                && results.size() == known
                && result.getStatus() == TestExecutionResult.Status.FAILED) {
            result.getThrowable()
                    .ifPresent(
                            thrown ->
                                    results.add(
                                            new Result(Result.Of.QUERY, query)
                                                    .add(
                                                            Finding.ofText(
                                                                            "",
                                                                            String.valueOf(
                                                                                            thrown
                                                                                                    .getMessage())
                                                                                    .strip())
                                                                    .throwing(thrown))));
        }
    }

    @Override
    public synchronized void testPlanExecutionFinished(TestPlan plan) {
        Asserts.RECORDERS.remove(recorder);
        if (!results.isEmpty()) {
            try {
                new SharedPage(Path.of(folder)).add(results, SourceFiles.OF_THIS_PROJECT);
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
            if (result.of == Result.Of.QUERY) {
                lastQuery.put(Thread.currentThread(), result.name());
            }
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
