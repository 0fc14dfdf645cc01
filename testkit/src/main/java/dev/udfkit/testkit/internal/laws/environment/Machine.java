package dev.udfkit.testkit.internal.laws.environment;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A default time zone, and a time at which the clock starts. */
public enum Machine {
    /** This zone has daylight saving, but no history in which old dates would be off by minutes. */
    WEST("SystemV/PST8PDT", "2001-02-03T04:05:06Z", "at UTC-8 with daylight saving"),
    EAST("GMT+12:45", "2001-02-03T04:05:06Z", "at UTC+12:45"),
    EAST_LATER("GMT+12:45", "2039-10-27T19:48:31.500Z", "at UTC+12:45");

    final String zone;
    final Instant clock;
    private final String place;

    Machine(String zone, String clock, String place) {
        this.zone = zone;
        this.clock = Instant.parse(clock);
        this.place = place;
    }

    /** Completes "in a JVM". */
    public String place() {
        return place;
    }

    /** The day on its clock. */
    public LocalDate day() {
        return LocalDate.ofInstant(clock, ZoneOffset.UTC);
    }

    /** Whether its clocks skip this time, which no java.sql.Timestamp can then stand for. */
    public boolean skips(LocalDateTime time) {
        return ZoneId.of(zone).getRules().getValidOffsets(time).isEmpty();
    }
}
