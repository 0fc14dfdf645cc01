package dev.udfkit.testkit.internal.core.search;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.util.List;
import java.util.Map;

/** One way to put a function to the test: a law, a plan, or the paths of an example. */
public interface Trial {
    /** The name of the law or the plan. */
    String name();

    /** The verdicts, up to the first that fails. That one has a {@link Finding}. */
    List<Verdict> run(List<Scenario> scenarios);

    /** Whether it is worth handing over many scenarios in one call. Otherwise it takes one. */
    default boolean runsAllAtOnce() {
        return false;
    }

    /**
     * Ways to show the failure on a new instance, the plainest first. Empty if each run has one
     * anyway.
     */
    default List<Map.Entry<Trial, Scenario>> replays(Finding found) {
        return List.of();
    }

    /** How many times at most a failure is worth running again to shrink it. */
    int shrinkRounds(Finding finding);

    /** Reports a call that hangs. It runs on another thread, and calls nothing of the user's. */
    Finding hung(Scenario scenario, FunctionFailure failure);
}
