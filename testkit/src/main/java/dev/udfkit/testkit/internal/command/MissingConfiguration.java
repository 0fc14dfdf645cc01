package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A function that never starts may only lack what its own job would give it. */
final class MissingConfiguration {
    private MissingConfiguration() {}

    static Optional<Finding> behind(Class<?> function, Result result) {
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
                                        result.stoppedBy()
                                                .filter(
                                                        error ->
                                                                isFromAConstructor(
                                                                        error, function)));
        if (atStart.isEmpty() || result.laws.scenarios() > 0) {
            return Optional.empty();
        }
        return FunctionCode.of(function)
                .effects()
                .configuration()
                .map(
                        call ->
                                Finding.ofText(
                                        "",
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
