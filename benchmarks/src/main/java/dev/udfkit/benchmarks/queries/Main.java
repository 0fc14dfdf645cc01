package dev.udfkit.benchmarks.queries;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.sql.laws.QueryLaws;
import dev.udfkit.testkit.internal.sql.query.Fixture;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.query.Output;
import dev.udfkit.testkit.internal.sql.query.RunSetup;
import dev.udfkit.testkit.internal.sql.query.ScriptRun;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Times the proof of a query, a long script and the comparison of doubles, each beside a peer. */
public final class Main {
    private static final boolean SMOKE = "1".equals(System.getenv("UDFKIT_SMOKE"));
    private static final int ROUNDS = SMOKE ? 1 : 7;
    private static final int WARM_UP = SMOKE ? 0 : 5;
    private static final String SUMS = "SELECT k, SUM(v) FROM t GROUP BY k";

    private Main() {}

    public static void main(String[] arguments) {
        proof();
        longScript(SMOKE ? 1_000 : 1_000_000);
        for (int rows : SMOKE ? List.of(1_000) : List.of(40_000, 400_000)) {
            nearDoubles(rows);
        }
    }

    private static void proof() {
        JobRunner job = script(SUMS, 10, 3).runners(Optional.empty()).get(0);
        double[] times =
                medians(
                        WARM_UP,
                        ROUNDS,
                        () -> job.run(RunSetup.PLAIN),
                        () -> prove(script(SUMS, 10, 3).runners(Optional.empty())));
        print(
                "Proof of 10 steps: %.2f s, one job %.3f s: ratio %.1f",
                times[1], times[0], times[1] / times[0]);
    }

    private static void longScript(int rows) {
        double[] times = medians(0, SMOKE ? 1 : 3, () -> checkSums(1_000), () -> checkSums(rows));
        print(
                "GROUP BY of %,d rows: %.2f s, of 1,000 rows %.3f s: ratio %.1f",
                rows, times[1], times[0], times[1] / times[0]);
    }

    private static void checkSums(int rows) {
        List<Row> expected =
                IntStream.range(0, 1_000)
                        .mapToObj(key -> Row.of(key, rows / 1_000))
                        .collect(toList());
        script(SUMS, rows, 1_000)
                .requireObviousOutput()
                .compareRows(expected)
                .ifPresent(Main::fail);
    }

    private static void nearDoubles(int rows) {
        Output output =
                script("SELECT CAST(k + v AS DOUBLE) / 7 FROM t", rows, rows)
                        .requireObviousOutput();
        List<Row> exact =
                IntStream.rangeClosed(1, rows).mapToObj(n -> Row.of(n / 7.0)).collect(toList());
        List<Row> near =
                IntStream.rangeClosed(1, rows)
                        .mapToObj(n -> Row.of(Math.nextUp(n / 7.0)))
                        .collect(toList());
        Collections.shuffle(exact, new Random(1));
        Collections.shuffle(near, new Random(1));
        double[] times =
                medians(
                        1,
                        ROUNDS,
                        () -> output.compareRows(exact).ifPresent(Main::fail),
                        () -> output.compareRows(near).ifPresent(Main::fail));
        print(
                "hasRows of %,d doubles that differ in the last digit: %.2f s, of equal ones %.2f s: ratio %.1f",
                rows, times[1], times[0], times[1] / times[0]);
    }

    /** Each row adds 1 to one of the keys. */
    private static ScriptRun script(String query, int rows, int keys) {
        Fixture test = new Fixture(Main.class.getClassLoader());
        test.addTable(
                "t",
                "k INT, v INT",
                IntStream.range(0, rows)
                        .mapToObj(
                                row -> ScriptStep.row(RowKind.INSERT, Arrays.asList(row % keys, 1)))
                        .collect(toList()));
        return new ScriptRun(test, "the query", query);
    }

    /** Seconds for each piece of work. They take turns, so that both meet the same machine. */
    private static double[] medians(int warmUp, int rounds, Runnable... work) {
        double[][] seconds = new double[work.length][rounds];
        for (int round = -warmUp; round < rounds; round++) {
            for (int i = 0; i < work.length; i++) {
                long start = System.nanoTime();
                work[i].run();
                seconds[i][Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
            }
        }
        return Arrays.stream(seconds)
                .mapToDouble(samples -> Arrays.stream(samples).sorted().toArray()[rounds / 2])
                .toArray();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    private static void prove(List<JobRunner> runners) {
        Ledger laws = new Ledger();
        QueryLaws.check(runners, Map.of(), laws);
        laws.findings().forEach(Main::fail);
    }

    private static void fail(Finding finding) {
        throw new AssertionError(finding.toString());
    }
}
