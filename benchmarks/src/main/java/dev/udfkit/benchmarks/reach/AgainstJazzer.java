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
        int seeds = smoke ? 1 : 3;
        int byLaws = 0;
        int byJazzer = 0;
        List<String> functions = smoke ? List.of("Rarities$FourthCallDiffers") : BROKEN;
        for (String function : functions) {
            int laws = 0;
            int jazzer = 0;
            long seconds = 0;
            for (int seed = 1; seed <= seeds; seed++) {
                LawsRun run = LawsRun.of(PACKAGE + function, FUNCTIONS, seed, 1);
                seconds = (long) Math.ceil(run.coldSeconds);
                laws += run.foundAFault() ? 1 : 0;
                jazzer += fuzz(function, seed, seconds) ? 1 : 0;
            }
            System.out.printf(
                    Locale.ROOT,
                    "%-30s %d s  laws %d, Jazzer %d of %d%n",
                    function,
                    seconds,
                    laws,
                    jazzer,
                    seeds);
            byLaws += laws;
            byJazzer += jazzer;
        }
        for (String function : smoke ? List.<String>of() : CORRECT) {
            if (fuzz(function, 1, 2)) {
                throw new IllegalStateException(
                        "The harness for Jazzer faults " + function + ", which is correct.");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "Of %d runs, the laws find the fault in %d and Jazzer in %d.%n",
                seeds * functions.size(),
                byLaws,
                byJazzer);
    }

    private static boolean fuzz(String function, int seed, long seconds)
            throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("udfkit-jazzer");
        try {
            Process child =
                    LawsRun.java(
                                    FUNCTIONS,
                                    "com.code_intelligence.jazzer.Jazzer",
                                    "--target_class=" + Harness.class.getName(),
                                    "--target_args=" + PACKAGE + function,
                                    "-use_value_profile=1",
                                    "-max_len=65536",
                                    "-seed=" + seed,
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
