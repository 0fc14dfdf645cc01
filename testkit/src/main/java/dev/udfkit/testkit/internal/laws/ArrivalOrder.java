package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import java.util.Optional;

/**
 * Advice on a function that uses time, and whose output depends on the order in which rows arrive
 * on time.
 */
public final class ArrivalOrder extends TimelineLaw {
    ArrivalOrder(ProcessSession session) {
        super(
                session,
                "gives an output that depends on the order of arrival.",
                "No row here is late. Flink keeps no order among partitions, nor among equal times, so a replay may differ.\nBuffer the rows until the watermark has passed them, sort them, and break ties by a column.");
    }

    @Override
    Verdict verify(Scenario generated) {
        Scenario scenario =
                timelines.ofOneKey(
                        timelines.withoutLateRows(
                                Timelines.without(ProcessCall.ELAPSE, generated)));
        return compare(
                () -> plainly(Timelines.inTimeOrder(scenario, true)),
                "in time order, with equal times reversed",
                () -> plainly(scenario),
                scenario);
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(24);
    }

    @Override
    int scenarios(int share) {
        return 4 * share;
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(session.call().onTime && session.call().hasSets(), "it uses no time");
    }
}
