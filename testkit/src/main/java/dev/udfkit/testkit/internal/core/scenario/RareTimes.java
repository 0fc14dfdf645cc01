package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The points in time that calendars make rare. */
public final class RareTimes {
    /** Ends of months and years, leap days, and the weeks that belong to another year. */
    private static final Stream<String> DAYS =
            Stream.of(
                    "2000-02-29T12:00:00Z",
                    "2020-12-31T08:00:00Z",
                    "2021-01-01T00:00:00Z",
                    "2021-01-03T23:00:00Z",
                    "2023-02-28T23:59:59Z",
                    "2023-12-31T23:59:59.999999999Z",
                    "2024-01-01T00:00:00Z",
                    "2024-01-31T12:00:00Z",
                    "2024-02-29T00:00:00Z",
                    "2024-04-30T13:05:09Z",
                    "2024-05-31T09:30:00Z",
                    "2024-12-30T12:00:00Z",
                    "2024-12-31T23:59:59Z");

    /** Around the changes of daylight saving in New York and Berlin, as local times and in UTC. */
    private static final Stream<String> HOURS =
            Stream.of(
                    "2024-03-10T02:30:00Z",
                    "2024-03-10T07:00:00Z",
                    "2024-03-31T01:00:00Z",
                    "2024-03-31T02:30:00Z",
                    "2024-10-27T00:30:00Z",
                    "2024-10-27T02:30:00Z",
                    "2024-11-03T01:30:00Z",
                    "2024-11-03T06:00:00Z");

    static final List<Instant> ALL =
            Stream.concat(DAYS, HOURS).map(Instant::parse).collect(toList());

    private static final Instant FIRST = Instant.parse("2019-01-01T00:00:00Z");
    private static final int SECONDS_IN_EIGHT_YEARS = 8 * 365 * 86_400;

    private RareTimes() {}

    /** A time of these years, every other one a rare one. */
    public static Instant draw(Random random) {
        return random.nextBoolean()
                ? ALL.get(random.nextInt(ALL.size()))
                : FIRST.plusSeconds(random.nextInt(SECONDS_IN_EIGHT_YEARS));
    }
}
