package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.verdicts.NullParse;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Stream;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.util.Preconditions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which exceptions excuse a scenario, and which are crashes. */
public class RefusalsTest {
    /** Stands for any function of a text, a number and a date, none of them NULL. */
    public interface Body extends Serializable {
        Object apply(String text, int number, LocalDate day) throws Exception;
    }

    public static class Calling extends ScalarFunction {
        private final Body body;

        public Calling(Body body) {
            this.body = body;
        }

        public String eval(String text, Integer number, LocalDate day) throws Exception {
            return text == null || number == null || day == null
                    ? null
                    : String.valueOf(body.apply(text, number, day));
        }
    }

    static Stream<Named<Body>> refusals() {
        return Stream.of(
                Named.of(
                        "a throw",
                        (text, number, day) ->
                                number < 0
                                        ? raise(new IllegalArgumentException("negative"))
                                        : text),
                Named.of(
                        "a throw of another class",
                        (text, number, day) ->
                                number < 0 ? raise(new IOException("negative")) : text),
                Named.of(
                        "a precondition",
                        (text, number, day) -> {
                            Preconditions.checkArgument(number >= 0);
                            return text;
                        }),
                Named.of(
                        "exact arithmetic",
                        (text, number, day) -> Math.multiplyExact(number, number)),
                Named.of(
                        "a number that does not parse",
                        (text, number, day) -> number % 4 == 0 ? Long.parseLong(text) : text),
                Named.of(
                        "a zone that does not exist",
                        (text, number, day) ->
                                number % 4 == 0 ? day.atStartOfDay(ZoneId.of(text)) : text),
                Named.of(
                        "bad Base64",
                        (text, number, day) ->
                                number % 4 == 0 ? Base64.getDecoder().decode(text).length : text),
                Named.of(
                        "a wrapped parse error",
                        (text, number, day) -> {
                            try {
                                return new URI(text);
                            } catch (URISyntaxException e) {
                                throw new IllegalStateException(e);
                            }
                        }));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refusalIsExcusedAndReported(Body body) {
        LawReport report = assertThatScalar(() -> new Calling(body)).obeysLaws();

        assertThat(report.refusedScenarios()).isPositive();
        assertThat(report.toString())
                .containsPattern(
                        "refused [\\d,]+ of [\\d,]+ scenarios \\([\\d.]+%\\), and each exception would fail a job:\n +RefusalsTest.java:\\d+: it throws in eval\\(");
    }

    static Stream<Named<Body>> crashes() {
        return Stream.of(
                Named.of(
                        "a day that the month lacks",
                        (text, number, day) -> day.withDayOfMonth(31)),
                Named.of("a negative count", (text, number, day) -> text.repeat(number % 10)),
                Named.of(
                        "a radix out of range",
                        (text, number, day) -> Integer.parseInt("1", number)),
                Named.of(
                        "a check inside the JDK",
                        (text, number, day) -> {
                            Arrays.fill(new int[1], 1, number < 0 ? 0 : 1, 0);
                            return text;
                        }),
                Named.of("a division by zero", (text, number, day) -> 1 / number),
                Named.of(
                        "a division that never ends",
                        (text, number, day) ->
                                BigDecimal.ONE.divide(BigDecimal.valueOf(number | 1))),
                Named.of("an index past the end", (text, number, day) -> text.codePointAt(0)),
                Named.of(
                        "a broken state",
                        (text, number, day) ->
                                number < 0 ? raise(new IllegalStateException()) : text),
                Named.of(
                        "a crash in a wrapper",
                        (text, number, day) -> {
                            try {
                                return text.substring(1).length();
                            } catch (RuntimeException e) {
                                throw new IllegalArgumentException("bad text", e);
                            }
                        }));
    }

    @ParameterizedTest
    @MethodSource("crashes")
    void crashIsNotExcused(Body body) {
        assertThat(failureOf(assertThatScalar(() -> new Calling(body))::obeysLaws))
                .hasMessageStartingWith("[ValidInput] Calling throws in eval(");
    }

    @Test
    void textThatTheTestSuppliesMustParse() {
        assertThat(
                        failureOf(
                                assertThatScalar(NullParse.class).withValues(0, "1", "2.5")
                                        ::obeysLaws))
                .hasMessageStartingWith("[ValidInput] NullParse throws in eval(\"2.5\")");
    }

    @Test
    void nullIsACrashAmongTextThatDoesNotParse() {
        assertThat(failureOf(assertThatScalar(NullParse.class)::obeysLaws))
                .hasMessageStartingWith("[NullArguments] NullParse throws in eval(NULL)")
                .hasMessageContaining("\nIt refused ");
    }

    public static class RefusesNull extends ScalarFunction {
        public String eval(String text) {
            Preconditions.checkArgument(text != null);
            return text;
        }
    }

    @Test
    void functionThatRefusesEveryNullHasNotPassedThatLaw() {
        assertThat(assertThatScalar(RefusesNull.class).obeysLaws().skippedLaws())
                .containsEntry(Law.NULL_ARGUMENTS, "it refuses every scenario on purpose");
    }

    public static class RefusesASecondRow extends Unusual.Count {
        public void accumulate(long[] count, Integer value) {
            Preconditions.checkArgument(count[0]++ == 0);
        }
    }

    @Test
    void aggregateThatRefusesEverySecondRowHasNotBeenChecked() {
        assertThat(failureOf(assertThatAggregate(RefusesASecondRow.class)::obeysLaws))
                .hasMessageContaining("too few to check it");
    }

    public static class NoResultForOneRow extends Unusual.CountNulls {
        @Override
        public Long getValue(long[] count) {
            Preconditions.checkArgument(count[0] != 1);
            return count[0];
        }
    }

    @Test
    void refusalOfAResultOnTheWayIsACrash() {
        assertThat(failureOf(assertThatAggregate(NoResultForOneRow.class)::obeysLaws))
                .hasMessageContaining(" throws in getValue")
                .hasMessageNotContainingAny("[IndependentGroups]", "[PureGetValue]");
    }

    public static class MergeOverflows extends Unusual.ExactSum {
        @Override
        public void merge(long[] sum, Iterable<long[]> others) {
            others.forEach(other -> accumulate(sum, (long) Math.toIntExact(other[0])));
        }
    }

    @Test
    void overflowThatTheRowsAloneDoNotCauseIsACrash() {
        assertThat(failureOf(assertThatAggregate(MergeOverflows.class)::obeysLaws))
                .hasMessageStartingWith("[Merge] MergeOverflows throws in merge");
    }

    @Test
    void crashOnANumberIsOfferedARangeThatAvoidsIt() {
        ScalarAssert dividing =
                assertThatScalar(() -> new Calling((text, number, day) -> 100 / number));

        assertThat(failureOf(dividing::obeysLaws))
                .hasMessageContaining("\n  .withRange(1, 1, 1000)");
        dividing.withRange(1, 1, 1000).obeysLaws();
    }

    /** As the JVM throws it once the division is compiled. */
    @Test
    void divisionByZeroInHotCodeIsStillACrash() {
        ArithmeticException bare = new ArithmeticException();
        bare.setStackTrace(new StackTraceElement[0]);
        failureOf(
                assertThatScalar(() -> new Calling((text, number, day) -> 1 / number))::obeysLaws);

        assertThat(
                        failureOf(
                                assertThatScalar(
                                                () ->
                                                        new Calling(
                                                                (text, number, day) ->
                                                                        number == 0
                                                                                ? raise(bare)
                                                                                : text))
                                        ::obeysLaws))
                .hasMessageStartingWith("[ValidInput] Calling throws");
    }

    private static Object raise(Exception exception) throws Exception {
        throw exception;
    }
}
