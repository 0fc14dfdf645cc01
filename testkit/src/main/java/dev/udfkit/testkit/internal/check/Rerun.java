package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.laws.Laws;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Runs the laws of an overload again under other options, and keeps the outcome to itself. */
final class Rerun {
    final Overload overload;

    private final FunctionCheck check;
    private final int scenarios;

    Rerun(FunctionCheck check, Overload overload, int scenarios) {
        this.check = check;
        this.overload = overload;
        this.scenarios = scenarios;
    }

    /** If the options settle the finding, the causes of the findings that are left. */
    Optional<Set<String>> settling(Finding finding, Options options, Predicate<String> laws) {
        return run(options, laws)
                .filter(ledger -> !ledger.hasEnded())
                .map(Rerun::causes)
                .filter(
                        left ->
                                !left.contains(finding.cause())
                                        && !left.contains(Finding.UNPROVEN));
    }

    boolean findsAgain(Finding finding, Options options) {
        return run(options, finding.trial()::equals)
                .filter(ledger -> ledger.isBroken(finding.trial()))
                .isPresent();
    }

    private static Set<String> causes(Ledger ledger) {
        return ledger.findings().stream().map(Finding::cause).collect(toSet());
    }

    private Optional<Ledger> run(Options options, Predicate<String> laws) {
        Overload changed;
        try {
            changed = new Overload(overload.target(), options, overload.foundInputs());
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
        return Optional.of(ledger);
    }
}
