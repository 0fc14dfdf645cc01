package dev.udfkit.testkit.internal.sql.laws;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** Holds the jobs of a script to their laws, and writes the report. */
public final class QueryLaws {
    private static final String SECTION = "queries.md#laws-of-a-query";

    private QueryLaws() {}

    /**
     * Enters what each law has shown in the ledger.
     *
     * @param ignored the reason for each law that need not hold, by its name
     * @return what was done, for a test to print
     */
    @CanIgnoreReturnValue
    public static String check(
            List<JobRunner> runners, Map<String, String> ignored, Ledger ledger) {
        StringJoiner summary = new StringJoiner("\n");
        for (JobRunner runner : runners) {
            Optional<String> obstacle = obstacle(runner);
            summary.add(
                    obstacle.isPresent()
                            ? runner.job.notPutToTheTest(obstacle.get())
                            : check(runner, ignored, ledger));
        }
        if (ledger.findings().isEmpty() && ledger.passed().isEmpty()) {
            throw new Mistake(
                    SECTION,
                    ledger.skipped().isEmpty()
                            ? summary.toString()
                            : "Every law is ignored or does not apply, so nothing was checked.");
        }
        return summary.toString();
    }

    private static String check(JobRunner runner, Map<String, String> ignored, Ledger ledger) {
        String subject = "The SQL in " + runner.job.place();
        JobLaws laws = new JobLaws(runner, ignored.keySet());
        laws.run();
        TextTable lines = new TextTable();
        List<String> unproven = new ArrayList<>();
        for (Disturbance law : Disturbance.values()) {
            String broken = laws.broken.get(law);
            String skipped =
                    ignored.containsKey(law.tag)
                            ? "ignored: " + ignored.get(law.tag)
                            : laws.skipped.get(law);
            if (skipped != null) {
                ledger.skip(law.tag, skipped);
                lines.add(law.tag, skipped);
                if (skipped.equals(JobLaws.OPEN_ORDER)) {
                    ledger.mask(law.tag, skipped);
                    ledger.caveat(law.tag + " is not proven");
                    unproven.add(law.tag);
                }
            } else if (broken != null) {
                ledger.add(
                        new Finding(
                                        law.tag,
                                        subject + " ends differently " + law.circumstance + ".")
                                .causedBy(law.tag + subject)
                                .ranked(Grade.WRONG)
                                .note(broken)
                                .note(law.likelyCause)
                                .note(Manual.see(SECTION)));
            } else if (laws.evidence.containsKey(law)) {
                ledger.record(law.tag, Verdict.PASSED);
                lines.add(law.tag, laws.evidence.get(law));
            }
        }
        if (!laws.excusedColumns().isEmpty()) {
            lines.add(
                    "Left out",
                    String.join(", ", laws.excusedColumns())
                            + ": not the same in two undisturbed runs");
        }
        return subject
                + (unproven.isEmpty()
                        ? " obeys its laws."
                        : " is not proven: its result differs under "
                                + String.join(", ", unproven)
                                + ".")
                + "\n"
                + lines;
    }

    /** Why a job cannot be led from step to step. */
    static Optional<String> obstacle(JobRunner runner) {
        if (runner.job.isBatch()) {
            return Optional.of(
                    "it runs in batch mode, which has no checkpoints. Use sql.set(\"execution.runtime-mode\", \"streaming\")");
        }
        return runner.timeline.rows().findAny().isEmpty()
                ? Optional.of("it scans no table with rows. Give it one with sql.table(...)")
                : Optional.empty();
    }
}
