package dev.udfkit.benchmarks.reach;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.flink.util.FileUtils;

/** Which faults each finds. Jazzer fuzzes as long as the laws have taken, its start not counted. */
final class AgainstJazzer {
    private static final String FUNCTIONS = "testkit/target/test-classes";
    private static final String PACKAGE = "dev.udfkit.testkit.reach.";
    private static final int SEED = 1;

    /** Instrumenting the rest of Flink would only use up Jazzer's time. */
    private static final String INSTRUMENTED =
            "dev.udfkit.testkit.reach.**:dev.udfkit.benchmarks.reach.**:org.apache.flink.shaded.jackson2.**";

    private static final int FINDING = 77;
    private static final List<String> BROKEN =
            List.of(
                    "Parsers$MonthLetter",
                    "Parsers$HourOfAccessLog",
                    "Parsers$CountWithoutBots",
                    "Parsers$RefundReason",
                    "Parsers$ClassOfAddress",
                    "Parsers$Campaign",
                    "Parsers$RateOfCountry",
                    "Rarities$AbsHashBucket",
                    "Rarities$DayOfYearSlots",
                    "Rarities$OffsetInNewYork",
                    "Rarities$Teaser",
                    "Rarities$LongestElement",
                    "Rarities$FourthCallDiffers",
                    "Rarities$LengthWithCache",
                    "Groups$BoxedCountEquals",
                    "Groups$CompactAt256",
                    "Groups$CompactAt10000",
                    "Groups$KeepsItsOwnBits",
                    "Groups$SumIsZeroMeansEmpty",
                    "Groups$HighestBalance");

    /** The harness must be able to stay silent. */
    private static final List<String> CORRECT =
            List.of("Parsers$QuarterOfText", "Groups$CompactsRightly");

    private AgainstJazzer() {}

    static void print(boolean smoke) throws IOException, InterruptedException {
        int byLaws = 0;
        int byJazzer = 0;
        List<String> functions = smoke ? List.of("Rarities$FourthCallDiffers") : BROKEN;
        for (String function : functions) {
            LawsRun run = LawsRun.of(PACKAGE + function, FUNCTIONS, SEED, 1);
            long seconds = (long) Math.ceil(run.coldSeconds);
            boolean fuzzed = fuzz(function, seconds);
            System.out.printf(
                    Locale.ROOT,
                    "%-30s %d s  laws: %-5s Jazzer: %s%n",
                    function,
                    seconds,
                    run.foundAFault(),
                    fuzzed);
            byLaws += run.foundAFault() ? 1 : 0;
            byJazzer += fuzzed ? 1 : 0;
        }
        for (String function : smoke ? List.<String>of() : CORRECT) {
            if (fuzz(function, 2)) {
                throw new IllegalStateException(
                        "The harness for Jazzer faults " + function + ", which is correct.");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "Of %d faults, the laws find %d and Jazzer %d.%n",
                functions.size(),
                byLaws,
                byJazzer);
    }

    private static boolean fuzz(String function, long seconds)
            throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("udfkit-jazzer");
        try {
            Process child =
                    LawsRun.java(
                                    FUNCTIONS,
                                    "com.code_intelligence.jazzer.Jazzer",
                                    "--target_class=" + Harness.class.getName(),
                                    "--target_args=" + PACKAGE + function,
                                    "--instrumentation_includes=" + INSTRUMENTED,
                                    "--custom_hook_includes=" + INSTRUMENTED,
                                    "-use_value_profile=1",
                                    "-max_len=65536",
                                    "-len_control=0",
                                    "-seed=" + SEED,
                                    "-max_total_time=" + seconds)
                            .directory(scratch.toFile())
                            .redirectErrorStream(true)
                            .start();
            String output =
                    new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            int status = child.waitFor();
            if ((status != 0 && status != FINDING) || !output.contains("INFO: Seed")) {
                throw new IllegalStateException(
                        "Jazzer has not run on " + function + ":\n" + output);
            }
            return status == FINDING;
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }
}
