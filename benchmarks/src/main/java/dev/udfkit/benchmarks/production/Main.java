package dev.udfkit.benchmarks.production;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static java.util.Objects.requireNonNull;

import dev.udfkit.benchmarks.jobs.Report;
import dev.udfkit.benchmarks.jobs.Rows;
import dev.udfkit.examples.ordered.Median;
import dev.udfkit.examples.strings.Split;
import dev.udfkit.examples.weighted.WeightedAvg;
import dev.udfkit.testkit.Advice;
import dev.udfkit.testkit.FunctionAssert;
import dev.udfkit.testkit.Law;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.util.Arrays;
import java.util.Date;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.util.function.FunctionWithException;
import org.jspecify.annotations.Nullable;

/** Times a default run against one that ignores the laws and the advice about production. */
public final class Main {
    private static final int ROUNDS = Rows.SMOKE ? 1 : 7;
    private static final int WARM_UP = Rows.SMOKE ? 0 : 10;
    private static final String FIRST_RUN = "--first-run";

    private static final Map<String, Supplier<FunctionAssert<?>>> CHECKS =
            new TreeMap<>(
                    Map.of(
                            "WeightedAvg", () -> assertThatAggregate(WeightedAvg.class),
                            "Median", () -> assertThatAggregate(Median.class),
                            "Split", () -> assertThatTable(Split.class),
                            "CachedLength", () -> assertThatScalar(CachedLength.class),
                            "UtcDay", () -> assertThatScalar(UtcDay.class)));

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0 && arguments[0].equals(FIRST_RUN)) {
            System.out.println(seconds(arguments[1], Boolean.parseBoolean(arguments[2])));
            return;
        }
        Report report =
                new Report(
                        "Function",
                        "New JVM, s",
                        "Without, s",
                        "Ratio",
                        "Warm, ms",
                        "Without, ms",
                        "Ratio");
        for (String name : CHECKS.keySet()) {
            if (Rows.picked(arguments, "WeightedAvg").test(name)) {
                double[] cold = medians(0, all -> secondsInANewJvm(name, all));
                double[] warm = medians(WARM_UP, all -> seconds(name, all));
                report.row(
                        name,
                        cold[0],
                        cold[1],
                        cold[0] / cold[1],
                        1e3 * warm[0],
                        1e3 * warm[1],
                        warm[0] / warm[1]);
            }
        }
    }

    /** With all the laws and without the new ones, in turns. */
    private static double[] medians(
            int warmUp, FunctionWithException<Boolean, Double, Exception> run) throws Exception {
        double[][] seconds = new double[2][ROUNDS];
        for (int round = -warmUp; round < ROUNDS; round++) {
            seconds[0][Math.max(0, round)] = run.apply(true);
            seconds[1][Math.max(0, round)] = run.apply(false);
        }
        Arrays.stream(seconds).forEach(Arrays::sort);
        return new double[] {seconds[0][ROUNDS / 2], seconds[1][ROUNDS / 2]};
    }

    private static double seconds(String name, boolean all) {
        PrintStream figures = System.out;
        System.setOut(
                new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        long start = System.nanoTime();
        FunctionAssert<?> check = requireNonNull(CHECKS.get(name)).get();
        (all ? check : withoutProduction(check)).obeysLaws();
        System.setOut(figures);
        return (System.nanoTime() - start) / 1e9;
    }

    private static FunctionAssert<?> withoutProduction(FunctionAssert<?> all) {
        FunctionAssert<?> check = all;
        for (Law law : EnumSet.range(Law.FRESH_RESULTS, Law.NO_LEAKS)) {
            check = check.ignoring(law, "the peer");
        }
        for (Advice advice : EnumSet.range(Advice.DEFAULT_LOCALE, Advice.CANCELLATION)) {
            check = check.ignoring(advice, "the peer");
        }
        return check;
    }

    private static double secondsInANewJvm(String name, boolean all) throws IOException {
        Process child =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName(),
                                FIRST_RUN,
                                name,
                                String.valueOf(all))
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
        return Double.parseDouble(
                new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    }

    /** Has static state, so its threads are made to take turns. */
    public static class CachedLength extends ScalarFunction {
        private static final Map<String, Integer> LENGTHS = new ConcurrentHashMap<>();

        public @Nullable Integer eval(@Nullable String text) {
            return text == null ? null : LENGTHS.computeIfAbsent(text, String::length);
        }
    }

    /** Could use the default time zone, so it runs in two more JVMs. */
    public static class UtcDay extends ScalarFunction {
        @SuppressWarnings("JavaUtilDate")
        public @Nullable String eval(@Nullable Integer day) {
            SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);
            format.setTimeZone(TimeZone.getTimeZone("UTC"));
            return day == null ? null : format.format(new Date(day * 86_400_000L));
        }
    }
}
