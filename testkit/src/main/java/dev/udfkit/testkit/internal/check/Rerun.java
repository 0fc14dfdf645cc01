package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.law.Laws;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.run.Finding;
import dev.udfkit.testkit.internal.run.Ledger;
import dev.udfkit.testkit.internal.run.Overload;
import dev.udfkit.testkit.internal.run.Unproven;
import dev.udfkit.testkit.internal.value.Misfit;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Runs the laws of an overload again under other options, and keeps the outcome to itself. */
final class Rerun {
    final Overload overload;

    private final Check check;
    private final int scenarios;

    Rerun(Check check, Overload overload, int scenarios) {
        this.check = check;
        this.overload = overload;
        this.scenarios = scenarios;
    }

    /** If the options settle the finding, the causes of the findings that are left. */
    Optional<Set<String>> settling(Finding finding, Options options, Predicate<String> laws) {
        Overload changed;
        try {
            changed = new Overload(overload.target(), options, overload.guide());
        } catch (Misfit e) {
            return Optional.empty();
        }
        Ledger ledger = new Ledger();
        Session<?> session = changed.newSession(options);
        try {
            new Laws(session, ledger)
                    .run(
                            check.newSearch(changed.target(), changed.generator(), ledger),
                            scenarios,
                            laws);
        } finally {
            session.renew();
        }
        Set<String> left = ledger.findings().stream().map(Finding::cause).collect(toSet());
        boolean settled =
                !left.contains(finding.cause())
                        && !left.contains(Unproven.CAUSE)
                        && !ledger.hasEnded();
        return settled ? Optional.of(left) : Optional.empty();
    }
}
