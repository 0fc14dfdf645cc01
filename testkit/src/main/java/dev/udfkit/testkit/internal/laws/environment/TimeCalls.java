package dev.udfkit.testkit.internal.laws.environment;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.flink.Signature;
import java.util.Date;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;

/**
 * The calls that may lead to the clock or the default time zone. They only decide whether a
 * function is worth running in another JVM, so one too many costs time, and nothing else.
 */
public final class TimeCalls {
    static final Pattern MILLIS = Pattern.compile("java/lang/System\\.currentTimeMillis");
    static final Pattern NOW =
            Pattern.compile("java/time/[\\w/]+\\.(now|dateNow)\\((Ljava/time/ZoneId;)?\\)");
    static final Pattern SYSTEM_CLOCK = Pattern.compile("java/time/Clock\\.(system|tick[A-Z])");
    static final Pattern INSTANT_SOURCE = Pattern.compile("java/time/InstantSource\\.system");
    static final Pattern NEW_DATE = Pattern.compile("java/util/Date\\.<init>\\(\\)");
    static final Pattern NEW_CALENDAR =
            Pattern.compile(
                    "java/util/(\\w*Calendar\\.getInstance|GregorianCalendar\\.<init>\\((?!I))");

    private static final Pattern CLOCK =
            Pattern.compile(
                    Stream.of(MILLIS, NOW, SYSTEM_CLOCK, INSTANT_SOURCE, NEW_DATE, NEW_CALENDAR)
                            .map(Pattern::pattern)
                            .collect(joining("|")));

    private static final Pattern ASKS_FOR_THE_ZONE =
            Pattern.compile(
                    "java/util/TimeZone\\.getDefault|java/time/(ZoneId|Clock)\\.systemDefault");
    private static final Pattern NOW_HERE =
            Pattern.compile("java/time/(?!Instant)\\w+\\.now\\(\\)");

    private static final Pattern IMPLIES_THE_ZONE =
            Pattern.compile(
                    "java/text/(\\w*Date|Message)Format\\.|.*java/(sql/(Date|Time|Timestamp)|util/(Date|\\w*Calendar))[.;]|org/apache/flink/.*/DateTimeUtils\\.");

    private static final Pattern TIME_LIBRARY =
            Pattern.compile(
                    "(?!java/|scala/|kotlin/|org/apache/flink/|dev/udfkit/(sdk|shaded)/)[^(]*(Date|Time(?!r|out)|Calendar|Clock|Cron|/time/)");

    private static final Pattern FORMAT = Pattern.compile("java/lang/String\\.format");
    private static final Pattern TIME_CONVERSION = Pattern.compile("%[-<$\\d]*[tT]");

    private TimeCalls() {}

    /** The call that most likely reads the clock. */
    public static Optional<Site> toTheClock(FunctionCode code) {
        return code.callTo(CLOCK).or(() -> intoALibrary(code));
    }

    /** The call that most likely uses the default time zone. */
    public static Optional<Site> toTheZone(FunctionCode code) {
        return code.callTo(ASKS_FOR_THE_ZONE)
                .or(() -> code.callTo(NOW_HERE))
                .or(() -> code.callTo(IMPLIES_THE_ZONE))
                .or(() -> code.sites().filter(site -> formatsATime(site, code)).findFirst())
                .or(() -> intoALibrary(code));
    }

    /** Whether it asks for the default zone by name, and makes no call that uses it unasked. */
    public static boolean onlyNamesTheZone(FunctionCode code) {
        return code.callTo(ASKS_FOR_THE_ZONE).isPresent()
                && code.callTo(IMPLIES_THE_ZONE).isEmpty()
                && code.callTo(NOW_HERE).isEmpty();
    }

    /** Whether Flink converts an argument or the result by way of the default time zone. */
    public static boolean convertsByZone(Signature signature) {
        return convertsByZone(signature.result().dataType())
                || signature.argumentTypes().stream().anyMatch(TimeCalls::convertsByZone);
    }

    private static boolean convertsByZone(DataType type) {
        return Date.class.isAssignableFrom(type.getConversionClass())
                || type.getChildren().stream().anyMatch(TimeCalls::convertsByZone);
    }

    private static boolean formatsATime(Site site, FunctionCode code) {
        return site.calls(FORMAT)
                && code.constantOperands(site).anyMatch(TIME_CONVERSION.asPredicate());
    }

    private static Optional<Site> intoALibrary(FunctionCode code) {
        return code.sites()
                .filter(site -> site.calls(TIME_LIBRARY) && !code.isOwn(site.call().owner))
                .findFirst();
    }
}
