package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatLookup;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Lookup;
import dev.udfkit.testkit.production.BeyondTheHeap;
import dev.udfkit.testkit.production.Guarded;
import dev.udfkit.testkit.production.Leaky;
import dev.udfkit.testkit.production.Loading;
import dev.udfkit.testkit.production.Racy;
import dev.udfkit.testkit.production.Results;
import dev.udfkit.testkit.production.Tidy;
import dev.udfkit.testkit.production.Times;
import dev.udfkit.testkit.production.Turnover;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.Socket;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each law about production fails the functions that break it, and no others. They are
 * model-labelled. The system property {@code repeats} runs each that many times.
 */
class ProductionLawsTest {
    private static final String NO_SUSPECT = "no call in its code bears on that";
    private static final Map<Class<?>, Law> BROKEN =
            Map.of(
                    Racy.class,
                    Law.THREAD_SAFETY,
                    Leaky.class,
                    Law.NO_LEAKS,
                    Times.ByZone.class,
                    Law.DEFAULT_TIME_ZONE,
                    Times.ByClock.class,
                    Law.WALL_CLOCK,
                    Results.Reused.class,
                    Law.FRESH_RESULTS,
                    Turnover.Growing.class,
                    Law.BOUNDED_STATE,
                    Loading.Broken.class,
                    Law.CLASS_LOADING,
                    BeyondTheHeap.Hooked.class,
                    Law.NO_LEAKS,
                    BeyondTheHeap.OneFile.class,
                    Law.THREAD_SAFETY);
    private static final Map<Class<?>, Law> CORRECT =
            Map.of(
                    Guarded.class,
                    Law.THREAD_SAFETY,
                    Tidy.class,
                    Law.NO_LEAKS,
                    Times.Portable.class,
                    Law.DEFAULT_TIME_ZONE,
                    Results.Fresh.class,
                    Law.FRESH_RESULTS,
                    Turnover.Bounded.class,
                    Law.BOUNDED_STATE,
                    Loading.Correct.class,
                    Law.CLASS_LOADING,
                    BeyondTheHeap.Unhooked.class,
                    Law.NO_LEAKS,
                    BeyondTheHeap.OwnFile.class,
                    Law.THREAD_SAFETY);

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> brokenFunctionFails() {
        return tests(BROKEN, ProductionLawsTest::assertBreaks);
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> correctFunctionPasses() {
        return tests(CORRECT, ProductionLawsTest::assertObeys);
    }

    @Test
    void raceInTheFunctionsOwnCodeShowsAsAWrongResult() {
        assertMatchesFile(
                "race",
                failureOf(() -> check(Racy.ScratchField.class).withValues(0, 1, 2).obeysLaws())
                        .getMessage());
    }

    @Test
    void raceBetweenCallsInFlightIsNamedOnceAndCanBeIgnored() {
        assertThat(failureOf(() -> check(Racy.AsyncScratch.class).obeysLaws()).getMessage())
                .startsWith("[ThreadSafety] ")
                .doesNotContain("findings");
        assertThat(
                        check(Racy.AsyncScratch.class)
                                .ignoring(Law.THREAD_SAFETY, "one call in flight")
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.DETERMINISM);
    }

    @Test
    void sharingThatIsGuardedPasses() {
        assertObeys(Guarded.Locked.class, Law.THREAD_SAFETY);
        assertObeys(Guarded.CountsAndLogs.class, Law.THREAD_SAFETY);
    }

    @Test
    void fileLeftOpenIsNamedWithItsLine() {
        assertThat(failureOf(() -> check(Leaky.FileLeftOpen.class).obeysLaws()))
                .hasMessageContaining("opened by: new FileInputStream at Leaky.java:");
        assertObeys(Tidy.ClosesTheWrapper.class, Law.NO_LEAKS);
    }

    @Test
    void defaultsOfThisJvmNeverChange() {
        TimeZone zone = TimeZone.getDefault();
        CompletableFuture<Void> run =
                CompletableFuture.runAsync(
                        () -> assertBreaks(Times.ByZone.InALibrary.class, Law.DEFAULT_TIME_ZONE));

        while (!run.isDone()) {
            assertThat(TimeZone.getDefault()).isEqualTo(zone);
            LockSupport.parkNanos(100_000);
        }
        run.join();
    }

    @Test
    void lawThatHasNotRunHasNotHeld() {
        assertThat(check(Calls.StringLength.class).obeysLaws().skippedLaws())
                .containsEntry(Law.WALL_CLOCK, NO_SUSPECT)
                .containsEntry(Law.DEFAULT_TIME_ZONE, NO_SUSPECT)
                .containsEntry(Law.CLASS_LOADING, NO_SUSPECT);
    }

    @Test
    void ignoredLawTakesThoseThatRestOnItAlong() {
        LawReport report =
                check(Times.ByClock.AgeInDays.class)
                        .ignoring(Law.WALL_CLOCK, "a report of today")
                        .obeysLaws();

        assertThat(report.skippedLaws())
                .containsEntry(Law.DEFAULT_TIME_ZONE, "it rests on WallClock");
    }

    @Test
    void functionThatCouldConnectRunsOnlyWhereTheTestHasSetItUp() {
        CouldConnect.mocked = true;

        LawReport report = check(CouldConnect.class).obeysLaws();

        assertThat(System.getProperty(CouldConnect.UNMOCKED)).isNull();
        assertThat(report.skippedLaws().get(Law.WALL_CLOCK)).contains("reaches the network");
    }

    private static void assertObeys(Class<?> function, Law law) {
        LawReport report = check(function).obeysLaws();
        if (law != Law.DEFAULT_TIME_ZONE || !NO_SUSPECT.equals(report.skippedLaws().get(law))) {
            assertThat(report.passedLaws()).contains(law);
        }
    }

    private static void assertBreaks(Class<?> function, Law law) {
        assertThat(failureOf(() -> check(function).obeysLaws()))
                .hasMessageContaining("[" + law + "] ");
    }

    private static Stream<DynamicTest> tests(
            Map<Class<?>, Law> holders, BiConsumer<Class<?>, Law> assertion) {
        return holders.keySet().stream()
                .flatMap(holder -> Arrays.stream(holder.getClasses()))
                .filter(function -> !Modifier.isAbstract(function.getModifiers()))
                .sorted(Comparator.comparing(Class::getName))
                .map(
                        function ->
                                dynamicTest(
                                        function.getSimpleName(),
                                        () ->
                                                IntStream.range(0, Integer.getInteger("repeats", 1))
                                                        .forEach(
                                                                unused ->
                                                                        assertion.accept(
                                                                                function,
                                                                                holders.get(
                                                                                        function
                                                                                                .getEnclosingClass())))));
    }

    @SuppressWarnings("unchecked") // The branch has just seen which kind it is.
    private static FunctionAssert<?> check(Class<?> function) {
        Class<? extends UserDefinedFunction> type = function.asSubclass(UserDefinedFunction.class);
        if (Lookup.isOne(type)) {
            return assertThatLookup(type).withKeyTypes("INT").withRowTypes("INT", "BIGINT");
        }
        return switch (FunctionKind.of(type)) {
            case AGGREGATE -> assertThatAggregate((Class<AggregateFunction<?, ?>>) type);
            case TABLE -> assertThatTable(type);
            default -> assertThatScalar(type);
        };
    }

    /** Its socket is never connected. A copy of its class would find that it is not mocked. */
    public static class CouldConnect extends ScalarFunction {
        static final String UNMOCKED = "udfkit.test.unmocked";
        static boolean mocked;

        public Boolean eval(Boolean value) throws IOException {
            if (!mocked) {
                System.setProperty(UNMOCKED, String.valueOf(System.currentTimeMillis()));
                new Socket().close();
            }
            return value;
        }
    }
}
