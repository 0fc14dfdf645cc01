package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.plan.Plans;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.laws.Laws;
import dev.udfkit.testkit.internal.laws.Reference;
import dev.udfkit.testkit.internal.laws.example.Changelog;
import dev.udfkit.testkit.internal.laws.example.ExamplePath;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A search over the one scenario that a test has written. It ends at the first failure. */
final class ExampleCheck {
    private final FunctionCheck check;
    private final Ledger ledger;
    private final Target target;
    private final Scenario scenario;

    ExampleCheck(FunctionCheck check, Subject subject, Changelog rows) {
        this.check = check;
        this.ledger = check.result.laws;
        this.target = subject.overloadFor(rows.rows());
        this.scenario =
                Changelog.asScenario(
                        rows.read(
                                target.signature().argumentTypes(),
                                Literals.exact(subject.classLoader()),
                                true));
    }

    void run(Expectation expectation) {
        check.requireComparable(List.of(target));
        if (!check.isPlannable(target) || !isClean()) {
            return;
        }
        Example example = expectation.of(target, scenario);
        check.result.ofExample(example);
        Session<?> session =
                Session.of(
                        target,
                        check.options,
                        scenario.addedRows().stream().limit(1).collect(toList()));
        try {
            run(session, example);
            // Rows that it emits in close may be why an answer is wrong.
            if (!example.fails() && (isClean() || target.kind() == FunctionKind.TABLE)) {
                session.close();
            }
        } finally {
            session.renew();
        }
        Stream.of(ledger, check.result.plans)
                .flatMap(found -> found.findings().stream())
                .forEach(finding -> Remedies.offerTolerance(finding, check.options));
    }

    private void run(Session<?> session, Example example) {
        boolean aggregates = session.takesGroups();
        boolean onCluster = check.options.find(Options.PLANS).isPresent();
        if (aggregates && !opens(session)) {
            // The plain path reports that, or has been waiting for it.
            inMemory(List.of(ExamplePath.plain(session, example)));
            return;
        }
        session.asAggregate().ifPresent(this::requireMethods);
        if (onCluster && isClean()) {
            new Plans(
                            session,
                            new Laws(session, ledger),
                            check.newSearch(target, null, check.result.plans),
                            check.result.plans)
                    .verify(example);
        }
        if (aggregates) {
            runAggregate(session.asAggregate().orElseThrow(), example, onCluster);
        } else if (!onCluster) {
            inMemory(List.of(ExamplePath.plain(session, example)));
            example.offerMetrics(session.context()::metrics);
        }
        if (isClean()
                && !example.fails()
                && example.result() != Example.ANY
                && check.options.find(Options.REFERENCE).isPresent()
                && !check.options.ignores(Reference.class)) {
            Reference law = new Reference(session);
            Verdict verdict = law.verifyExample(scenario, example.result());
            if (verdict.fails()) {
                ledger.add(law.finding(verdict).fact("rows", scenario));
            }
        }
    }

    private void runAggregate(AggregateSession session, Example example, boolean onCluster) {
        session.renew();
        if (!example.fails()) {
            inMemory(List.of(ExamplePath.plain(session, example)));
        }
        if (!onCluster && isClean()) {
            List<ExamplePath> paths = ExamplePath.of(session, example);
            inMemory(example.fails() ? paths.subList(0, 1) : paths);
        }
        if (!onCluster && isClean() && !example.fails()) {
            Metrics metrics = ExamplePath.onePass(session, scenario);
            example.offerMetrics(() -> metrics);
        }
    }

    private void inMemory(List<ExamplePath> paths) {
        Search search = check.newSearch(target, null, ledger);
        paths.stream()
                .takeWhile(path -> isClean())
                .forEach(path -> search.check(path, List.of(scenario)));
    }

    /**
     * Passing on the surviving rows alone would say nothing about the deletes that the test wrote.
     */
    private void requireMethods(AggregateSession session) {
        check.requireAbilities(session);
        Optional<String> whyNoRetract = session.abilities().whyNoRetract();
        if (whyNoRetract.isPresent()
                && scenario.hasRetractions()
                && check.options.find(Options.PLANS).orElse(Set.of()).isEmpty()
                && isClean()) {
            String headline =
                    target.name() + " cannot take deletes or updates: " + whyNoRetract.get() + ".";
            String advice =
                    "Flink would reject it on updating input. Add a retract method, or give inserts only.";
            ledger.add(
                    new Finding("", headline)
                            .ranked(Grade.WRONG)
                            .fact("rows", scenario)
                            .note(advice));
        }
    }

    private static boolean opens(Session<?> session) {
        try {
            session.shared();
            return true;
        } catch (FunctionFailure failure) {
            return false;
        }
    }

    private boolean isClean() {
        return ledger.findings().isEmpty() && check.result.plans.findings().isEmpty();
    }
}
