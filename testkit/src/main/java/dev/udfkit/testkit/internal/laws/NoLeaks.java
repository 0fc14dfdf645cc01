package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.laws.threads.Leaks;
import java.time.Duration;
import java.util.List;

/** After {@code close}, no thread of the function's is alive, and what it opened is closed. */
public final class NoLeaks extends ProductionLaw<Session<?>> {
    private static final int SCENARIOS = 20;

    /** A pool that has been told to stop may first sit out a quiet period, as Netty's does. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    NoLeaks(Session<?> session) {
        super(
                session,
                "Flink opens the function in every task of every job, and again after each restart. What stays behind\npiles up in the TaskManager, and a thread also keeps all the job's classes in memory.\nAcquire it in open(), and release it in close().");
    }

    @Override
    Verdict experiment() {
        List<Scenario> scenarios = List.copyOf(accepted(SCENARIOS).keySet());
        Leaks leaks = Leaks.after(session, scenarios, GRACE);
        if (leaks.resource.isPresent()) {
            return Verdict.of(
                    broken("leaves something open after close.")
                            .fact("opened by", leaks.resource.get()));
        } else if (leaks.hook.isPresent()) {
            return Verdict.of(
                    broken("leaves a shutdown hook after close.")
                            .fact("added by", leaks.hook.get())
                            .remedy(
                                    "A hook keeps all the job's classes in memory until the TaskManager ends. Call removeShutdownHook in close()."));
        }
        // A library may start a thread once, for the whole JVM. A leak comes again.
        if (leaks.threads.isEmpty()
                || Leaks.after(session, scenarios, GRACE.dividedBy(10)).threads.isEmpty()) {
            return Verdict.PASSED;
        }
        return Verdict.of(
                broken("leaves a thread running after close.")
                        .fact("thread", leaks.threads.get(0).replaceAll("[0-9]+", "N"))
                        .fact(
                                "see",
                                session.code()
                                        .callTo(Leaks.STARTS_THREADS)
                                        .map(Site::toString)
                                        .orElse("")));
    }

    @Override
    List<Class<?>> restsOn() {
        return List.of(OpenAndClose.class);
    }
}
