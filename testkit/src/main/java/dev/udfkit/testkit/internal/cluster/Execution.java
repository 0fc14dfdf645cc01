package dev.udfkit.testkit.internal.cluster;

import dev.udfkit.testkit.internal.core.function.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** One submitted Flink job. Every wait ends at its deadline, by cancelling it. */
final class Execution {
    private static final Duration RETRY = Duration.ofMillis(2);
    private static final Duration CANCELLATION = Duration.ofSeconds(5);

    private final MiniCluster cluster;
    private final JobID id;
    private final ClassLoader classLoader;
    private final Duration timeout;
    private final long deadline;
    private final CompletableFuture<JobResult> result;

    Execution(MiniCluster cluster, JobID id, ClassLoader classLoader, Duration timeout) {
        this.cluster = cluster;
        this.id = id;
        this.classLoader = classLoader;
        this.timeout = timeout;
        this.deadline = System.nanoTime() + timeout.toNanos();
        this.result = cluster.requestJobResult(id);
    }

    /** Returns false if the job ends first. */
    @CanIgnoreReturnValue
    boolean reaches(CompletableFuture<?> milestone) {
        await(CompletableFuture.anyOf(milestone, result));
        return !result.isDone();
    }

    boolean hasEnded() {
        return result.isDone();
    }

    /** A restart that is meant for a planned crash must not hide a real one. */
    void requireNoFailureBut(String plannedMessage) {
        ErrorInfo last = await(cluster.getExecutionGraph(id)).getFailureInfo();
        if (last != null && !last.getExceptionAsString().contains(plannedMessage)) {
            cancel();
            throw new JobFailure(
                    JobFailure.Stage.RUNNING, last.getException().deserializeError(classLoader));
        }
    }

    /** Waits for the tasks of these operators, which can end only at a checkpoint. */
    void awaitEndOf(List<String> operators) {
        while (!operators.isEmpty() && !hasEnded() && isRunningAnyOf(operators)) {
            checkpoint();
        }
    }

    @CanIgnoreReturnValue
    boolean endsWithin(Duration time) {
        return await(
                result.thenApply(ended -> true)
                        .completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS));
    }

    void checkpoint() {
        onceRunning(this::triggerCheckpoint);
    }

    /** Asks once, and takes no for an answer. */
    void tryCheckpoint() {
        await(triggerCheckpoint().exceptionally(declined -> ""));
    }

    Optional<String> stopWithSavepoint(Path directory) {
        // A checkpoint first, because a stop that comes before every task runs would fail the job.
        checkpoint();
        return onceRunning(
                () ->
                        cluster.stopWithSavepoint(
                                id,
                                directory.toUri().toString(),
                                false,
                                SavepointFormatType.CANONICAL));
    }

    /** Waits for the end, and throws {@link JobFailure} unless it is a good one. */
    void finish() {
        try {
            await(result).toJobExecutionResult(classLoader);
        } catch (JobExecutionException | IOException | ClassNotFoundException e) {
            throw new JobFailure(JobFailure.Stage.RUNNING, e);
        }
    }

    private CompletableFuture<String> triggerCheckpoint() {
        // A job that ends meanwhile may never answer.
        return cluster.triggerCheckpoint(id)
                .applyToEither(result.thenApply(ended -> ""), path -> path);
    }

    private boolean isRunningAnyOf(List<String> operators) {
        AccessExecutionGraph graph = await(cluster.getExecutionGraph(id));
        return graph.getState() == JobStatus.INITIALIZING
                || graph.getAllVertices().values().stream()
                        .filter(task -> task.getAggregateState() != ExecutionState.FINISHED)
                        .anyMatch(task -> operators.stream().anyMatch(task.getName()::contains));
    }

    /** Flink declines a snapshot until every task runs, and offers no event for that moment. */
    @CanIgnoreReturnValue
    private Optional<String> onceRunning(Supplier<CompletableFuture<String>> snapshot) {
        while (!result.isDone()) {
            Optional<String> path =
                    await(snapshot.get().handle((taken, declined) -> Optional.ofNullable(taken)));
            if (path.isPresent()) {
                return path;
            }
            endsWithin(RETRY);
        }
        return Optional.empty();
    }

    @CanIgnoreReturnValue
    private <T> T await(CompletableFuture<T> future) {
        try {
            return future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new JobFailure(JobFailure.Stage.RUNNING, e);
        } catch (TimeoutException e) {
            if (Watchdog.isDebugged()) {
                return future.join();
            }
            cancel();
            throw new JobFailure(
                    JobFailure.Stage.TIMEOUT,
                    new TimeoutException("did not finish within " + Watchdog.describe(timeout)));
        } catch (InterruptedException e) {
            cancel();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The test was interrupted.", e);
        }
    }

    /** A task that ignores interrupts never lets the job end, so the wait is short. */
    void cancel() {
        cluster.cancelJob(id)
                .thenCompose(accepted -> result)
                .handle((ended, failure) -> true)
                .completeOnTimeout(false, CANCELLATION.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
