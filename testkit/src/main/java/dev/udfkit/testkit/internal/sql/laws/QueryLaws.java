package dev.udfkit.testkit.internal.sql.laws;

import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Holds the jobs of a script to their laws, and writes the report. */
public final class QueryLaws {
    private QueryLaws() {}

    /** Returns what was proven, or throws with every broken law. */
    public static String prove(List<JobRunner> runners) {
        StringJoiner summary = new StringJoiner("\n");
        StringJoiner failures = new StringJoiner("\n\n");
        boolean provedAny = false;
        for (JobRunner runner : runners) {
            String subject = "The SQL in " + runner.job.place();
            Optional<String> obstacle = obstacle(runner);
            if (obstacle.isPresent()) {
                summary.add(runner.job.notPutToTheTest(obstacle.get()));
                continue;
            }
            provedAny = true;
            JobLaws proof = new JobLaws(runner);
            proof.run();
            proof.broken.forEach(
                    (law, why) ->
                            failures.add(
                                    String.format(
                                            "[%s] %s ends differently %s.\n\n%s\n\n%s",
                                            law.tag,
                                            subject,
                                            law.circumstance,
                                            why,
                                            law.likelyCause)));
            TextTable lines = new TextTable();
            proof.evidence.forEach((law, what) -> lines.add(law.tag, what));
            if (!proof.excusedColumns().isEmpty()) {
                lines.add(
                        "Left out",
                        String.join(", ", proof.excusedColumns())
                                + ": not the same in two undisturbed runs");
            }
            summary.add(subject + " obeys its laws.\n" + lines);
        }
        if (failures.length() > 0) {
            throw new AssertionError(
                    failures.add(Manual.see("queries.md#laws-of-a-query")).toString());
        } else if (!provedAny) {
            throw new Mistake("queries.md#laws-of-a-query", summary.toString());
        }
        return summary.toString();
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
