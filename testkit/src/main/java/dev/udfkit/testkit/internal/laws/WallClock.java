package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.laws.environment.Machine;
import dev.udfkit.testkit.internal.laws.environment.TimeCalls;
import java.util.List;
import java.util.Optional;

/** A function that claims to be deterministic gives the same results on another day. */
public final class WallClock extends MachineLaw {
    WallClock(Session<?> session) {
        super(
                session,
                Machine.EAST,
                Machine.EAST_LATER,
                "Flink computes a call on literals once, when it plans, and calls again to retract a row or after a restart.\nTake the time as an argument, or return false from isDeterministic().");
    }

    @Override
    Optional<String> suspect() {
        return TimeCalls.toTheClock(session.code()).map(Site::toString);
    }

    @Override
    String headline() {
        return "gives a result that depends on the clock, but claims to be deterministic.";
    }

    @Override
    String label(Machine machine) {
        return "on " + machine.day();
    }

    @Override
    List<Class<?>> restsOn() {
        return List.of(FunctionSerialization.class, Determinism.class, IndependentGroups.class);
    }
}
