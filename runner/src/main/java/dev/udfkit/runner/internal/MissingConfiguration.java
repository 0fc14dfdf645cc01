package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.check.Result;
import dev.udfkit.testkit.internal.code.Reach;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.page.Grade;
import dev.udfkit.testkit.internal.page.Remark;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A function that never starts may only lack what its own job would give it. */
final class MissingConfiguration {
    private MissingConfiguration() {}

    static Optional<Remark> behind(Class<?> function, Result result, @Nullable Throwable thrown) {
        Optional<Throwable> atStart =
                result.findings().stream()
                        .flatMap(finding -> finding.failure().stream())
                        .filter(
                                failure ->
                                        failure.method().equals("open")
                                                && failure.problem()
                                                        == FunctionFailure.Problem.THREW
                                                && !failure.fillsTheHeap())
                        .map(FunctionFailure::thrown)
                        .findFirst()
                        .or(
                                () ->
                                        Optional.ofNullable(thrown)
                                                .filter(
                                                        error ->
                                                                isFromAConstructor(
                                                                        error, function)));
        if (atStart.isEmpty() || result.laws.scenarios() > 0) {
            return Optional.empty();
        }
        return Reach.configuration(function)
                .map(
                        call ->
                                new Remark(
                                        Grade.INCONCLUSIVE,
                                        String.format(
                                                "%s does not start, perhaps for want of a setting or a file: it calls %s.\n\n  %s\n\nGive it job parameters with -Dudfkit.jobParameters=KEY=VALUE, and variables in the command's environment.\nIt runs in an empty folder. For a cached file, write a test with withCachedFile(...).",
                                                function.getSimpleName(),
                                                call,
                                                ExceptionUtils.getRootCause(atStart.get()))));
    }

    private static boolean isFromAConstructor(Throwable thrown, Class<?> function) {
        return Stream.of(ExceptionUtils.getRootCause(thrown).getStackTrace())
                .anyMatch(
                        frame ->
                                frame.getMethodName().endsWith("init>")
                                        && frame.getClassName().equals(function.getName()));
    }
}
