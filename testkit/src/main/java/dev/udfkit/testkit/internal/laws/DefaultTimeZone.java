package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.laws.environment.Machine;
import dev.udfkit.testkit.internal.laws.environment.TimeCalls;
import java.util.List;
import java.util.Optional;

/** Results are the same whatever the JVM's default time zone. */
public final class DefaultTimeZone extends MachineLaw {
    DefaultTimeZone(Session<?> session) {
        super(
                session,
                Machine.WEST,
                Machine.EAST,
                "That is the zone of whichever machine runs the task or the planner, not table.local-time-zone.\nName the zone or take it as an argument, and use java.time in place of java.sql.Timestamp and Date.");
    }

    @Override
    Optional<String> suspect() {
        return TimeCalls.toTheZone(session.code())
                .map(Site::toString)
                .or(
                        () ->
                                Optional.of("the java.sql classes in its signature")
                                        .filter(
                                                unused ->
                                                        TimeCalls.convertsByZone(
                                                                session.signature())));
    }

    @Override
    boolean isMeant() {
        return TimeCalls.onlyNamesTheZone(session.code())
                && !TimeCalls.convertsByZone(session.signature());
    }

    @Override
    String headline() {
        return "gives a result that depends on the JVM's default time zone.";
    }

    @Override
    String label(Machine machine) {
        return machine.place();
    }

    @Override
    List<Class<?>> restsOn() {
        return List.of(
                FunctionSerialization.class,
                Determinism.class,
                IndependentGroups.class,
                WallClock.class);
    }
}
