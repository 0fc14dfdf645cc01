package dev.udfkit.testkit.internal.junit;

import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.ResultText;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.opentest4j.TestAbortedException;

/** The one place where a result ends a test. */
public final class Asserts {
    private Asserts() {}

    /**
     * Returns a result that has passed. Any other fails the test, or skips it if nothing was run.
     */
    @CanIgnoreReturnValue
    public static Result require(Result result) {
        Throwable thrown = result.stoppedBy().orElse(null);
        if (thrown == null && !result.passes()) {
            thrown = new ResultText(result).failure();
        } else if (result.grade() == Grade.NOT_RUN) {
            thrown = new TestAbortedException(result.findings().get(0).toString());
        }
        TestRecorder.record(result, thrown);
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
