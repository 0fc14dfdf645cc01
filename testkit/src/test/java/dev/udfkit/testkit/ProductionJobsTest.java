package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.production.Guarded;
import dev.udfkit.testkit.production.Leaky;
import dev.udfkit.testkit.production.Racy;
import dev.udfkit.testkit.production.Results;
import dev.udfkit.testkit.production.Times;
import dev.udfkit.testkit.production.Turnover;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** For each law about production, a function that breaks it does harm in a real job. */
@Tag("slow")
class ProductionJobsTest {
    @Test
    void sharedFormatGivesWrongDays() {
        String wrongDays =
                "SELECT n FROM t WHERE f(n) <> CAST(TIMESTAMPADD(DAY, n, DATE '1970-01-01') AS STRING)";

        assertThat(run(Guarded.FormatOfItsOwn.class, wrongDays, 100_000, 1_000_000)).isEmpty();
        // The race may also make the format throw, and needs both threads on a core at some time.
        assertThat(
                        IntStream.range(0, 20)
                                .mapToObj(attempt -> goesWrong(wrongDays))
                                .anyMatch(Boolean::booleanValue))
                .isTrue();
    }

    @Test
    void reusedArrayMakesDifferentNumbersEqual() {
        assertThat(run(Results.Reused.FourBytes.class, "SELECT f(n) = f(n + 1) FROM t", 2, 100))
                .containsExactly(Row.of(true), Row.of(true));
    }

    @Test
    void resultFollowsTheZoneOfTheJvm() throws Exception {
        Process shanghai =
                Reports.java(ProductionJobsTest.class, "-Duser.timezone=Asia/Shanghai").start();

        assertThat(new String(shanghai.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("second 0 is 1970-01-01T08:00");
    }

    @Test
    void clockStandsStillInACallOnLiterals() {
        List<Row> rows = run(Times.SecondsSince.class, "SELECT f(0), f(n / 100) FROM t", 8, 2);

        assertThat(rows.stream().map(row -> row.getField(0)).distinct()).hasSize(1);
        assertThat(rows.stream().map(row -> row.getField(1)).distinct()).hasSizeGreaterThan(1);
    }

    @Test
    void threadsOutliveTheJob() {
        long before = workers();

        assertThat(run(Leaky.PoolInAHelper.class, "SELECT f(n) FROM t", 100, 1_000)).hasSize(100);
        assertThat(workers() - before).isEqualTo(2);
    }

    @Test
    void stateHoldsTheRowsThatAreGone() {
        List<Change> changes = new ArrayList<>(List.of(insert(0)));
        IntStream.rangeClosed(1, 500)
                .forEach(value -> changes.addAll(List.of(insert(value), delete(value))));

        // Its plain result is that of the one row left, so the job's differs.
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(EntriesInState.class)
                                                .onCluster(Plan.GROUP_BY_UPDATING)
                                                .given(changes)
                                                .returns(1)))
                .hasMessageContaining("but was: 501");
    }

    public static void main(String[] arguments) {
        Row row =
                run(
                                Times.ByZone.SecondToTimestamp.class,
                                "SELECT f(n - 1) FROM t WHERE n = 1",
                                2,
                                100)
                        .get(0);
        System.out.println("second 0 is " + row.getField(0));
    }

    private static boolean goesWrong(String wrongDays) {
        try {
            return !run(Racy.StaticDayFormat.class, wrongDays, 100_000, 1_000_000).isEmpty();
        } catch (RuntimeException e) {
            assertThat(e).hasStackTraceContaining("SimpleDateFormat.format");
            return true;
        }
    }

    private static long workers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("PoolInAHelper-worker"))
                .count();
    }

    private static List<Row> run(
            Class<? extends UserDefinedFunction> function,
            String query,
            int rows,
            int rowsPerSecond) {
        return new PlainJob(2, rows, rowsPerSecond).with(function).run(query);
    }

    /** Shows how many entries the state of {@link Turnover.Growing.NeverShrinks} has. */
    public static class EntriesInState extends Turnover.Growing.NeverShrinks {
        @Override
        public Long getValue(Acc acc) {
            return (long) acc.counts.size();
        }
    }
}
