package dev.udfkit.testkit.internal.junit;

import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.ResultText;
import dev.udfkit.testkit.internal.page.SourceFiles;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** The one place where a result ends a test. */
public final class Asserts {
    /**
     * Each hears a result and what the test is about to get. JUnit's launcher may be absent here.
     */
    static final List<BiConsumer<Result, @Nullable Throwable>> RECORDERS =
            new CopyOnWriteArrayList<>();

    private Asserts() {}

    /**
     * Returns a result that has passed. Any other fails the test, or skips it if nothing was run.
     */
    @CanIgnoreReturnValue
    public static Result require(Result result) {
        Throwable thrown = result.stoppedBy().orElse(null);
        if (thrown == null && !result.passes()) {
            thrown = new ResultText(result).failure(SourceFiles.OF_THIS_PROJECT::describe);
        } else if (result.grade() == Grade.NOT_RUN) {
            thrown = new TestAbortedException(result.findings().get(0).toString());
        }
        for (BiConsumer<Result, @Nullable Throwable> recorder : RECORDERS) {
            recorder.accept(result, thrown);
        }
        if (thrown != null) {
            return ExceptionUtils.rethrow(thrown);
        }
        result.plans.notes().forEach(System.out::println);
        if (!result.lawsTest().isEmpty()) {
            System.out.println(new ResultText(result).summary());
        }
        return result;
    }
}
