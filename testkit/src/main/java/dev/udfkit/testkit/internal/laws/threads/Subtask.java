package dev.udfkit.testkit.internal.laws.threads;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Instance;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One instance on a thread of its own, as a task runs it: open, the scenarios, close. */
final class Subtask {
    private final Watchdog watchdog;
    private final Thread thread;
    private final List<CompletableFuture<@Nullable Object>> answers = new ArrayList<>();
    private final CompletableFuture<@Nullable Object> ended = new CompletableFuture<>();
    private volatile Phase phase = Phase.OPENING;

    /** Where an instance is in its life. */
    enum Phase {
        OPENING,
        RUNNING,
        CLOSING
    }

    /** The threads that the instance starts will belong to the group too. */
    Subtask(
            ThreadGroup group,
            Watchdog watchdog,
            Supplier<Session<?>> session,
            List<Scenario> scenarios) {
        this.watchdog = watchdog;
        watchdog.budget().beforeOpen();
        scenarios.forEach(scenario -> answers.add(new CompletableFuture<>()));
        thread = new Thread(group, () -> live(session, scenarios), "udfkit-subtask");
        thread.setDaemon(true);
    }

    @CanIgnoreReturnValue
    Thread start() {
        thread.start();
        return thread;
    }

    Phase phase() {
        return phase;
    }

    /** Waits for the end. Gives for each scenario its result, or the {@link FunctionFailure}. */
    @CanIgnoreReturnValue
    List<@Nullable Object> await() {
        List<@Nullable Object> results = new ArrayList<>();
        answers.forEach(answer -> results.add(await(answer)));
        await(ended);
        return results;
    }

    @CanIgnoreReturnValue
    private @Nullable Object await(CompletableFuture<@Nullable Object> future) {
        return watchdog.stage("a subtask of its own", future::join);
    }

    private void live(Supplier<Session<?>> session, List<Scenario> scenarios) {
        try {
            live(session.get(), scenarios);
        } catch (FunctionFailure inOpenOrClose) {
            answers.forEach(answer -> answer.complete(inOpenOrClose));
        } catch (RuntimeException | Error e) {
            answers.forEach(answer -> answer.completeExceptionally(e));
        } finally {
            ended.complete(null);
        }
    }

    private <I extends Instance> void live(Session<I> session, List<Scenario> scenarios) {
        thread.setContextClassLoader(session.target().subject().classLoader());
        try (I instance = session.open(session.options().get(Options.ORIGIN))) {
            phase = Phase.RUNNING;
            Deque<Runnable> readings = new ArrayDeque<>();
            for (int i = 0; i < scenarios.size(); i++) {
                readings.add(begin(session, instance, scenarios.get(i), answers.get(i)));
                if (!session.isAsync() || readings.size() == CallSession.IN_FLIGHT) {
                    readings.remove().run();
                }
            }
            readings.forEach(Runnable::run);
            phase = Phase.CLOSING;
        }
    }

    private static <I extends Instance> Runnable begin(
            Session<I> session,
            I instance,
            Scenario scenario,
            CompletableFuture<@Nullable Object> answer) {
        try {
            Supplier<@Nullable Object> result = session.begin(scenario, instance);
            return () -> {
                try {
                    answer.complete(result.get());
                } catch (FunctionFailure failure) {
                    answer.complete(failure);
                }
            };
        } catch (FunctionFailure failure) {
            return () -> answer.complete(failure);
        }
    }
}
