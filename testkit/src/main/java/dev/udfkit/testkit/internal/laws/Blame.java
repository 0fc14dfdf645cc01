package dev.udfkit.testkit.internal.laws;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.function.OutOfTime;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Everyday;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.search.Origins;
import dev.udfkit.testkit.internal.core.text.CallTrace;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Decides which law a failure belongs to, and whether it is one that is known already. */
final class Blame {

    final Escapes escapes;
    private final Session<?> session;
    private final Judge judge;
    private final Ledger ledger;
    private final List<LawCheck<?>> checks;
    private List<Struct> callsUpToTheFailure = List.of();

    Blame(Session<?> session, Ledger ledger, List<LawCheck<?>> checks) {
        this.session = session;
        this.judge = new Judge(session);
        this.ledger = ledger;
        this.checks = checks;
        this.escapes = new Escapes(session);
    }

    boolean isIgnored(LawCheck<?> law) {
        return session.options().ignores(law.getClass());
    }

    Verdict attempt(LawCheck<?> law, Scenario scenario) {
        session.newTrace();
        try {
            Verdict verdict = verify(law, scenario);
            return verdict.fails()
                    ? session.budget().unhurried(() -> blame(law, scenario, verdict))
                    : verdict;
        } catch (OutOfTime e) {
            ledger.outOfTime(law.name(), String.valueOf(e.getMessage()));
            return Verdict.undecided(String.valueOf(e.getMessage()));
        }
    }

    private Verdict blame(LawCheck<?> law, Scenario scenario, Verdict verdict) {
        CallTrace trace = session.trace();
        List<Struct> calls =
                session.match(
                        CallSession::callsSoFar, aggregate -> List.of(), process -> List.of());
        int count = calls.size();
        Verdict blamed =
                verdict.failure()
                        .map(failure -> crash(law, scenario, failure, trace))
                        .orElseGet(() -> wrong(law, scenario, verdict, trace));
        if (blamed.fails()) {
            callsUpToTheFailure = List.copyOf(calls.subList(0, count));
        }
        return blamed;
    }

    /** All that the instance had been given when a scenario last failed. */
    List<Struct> callsUpToTheFailure() {
        return callsUpToTheFailure;
    }

    Optional<LawCheck<?>> lawNamed(String name) {
        return checks.stream().filter(law -> law.name().equals(name)).findFirst();
    }

    /** Whether there is an instance to check. If there is none, the ledger says why. */
    boolean opens() {
        try {
            session.shared();
            return true;
        } catch (FunctionFailure failure) {
            Set<String> missing = session.context().missingSettings();
            if (session.options().get(Options.ORIGIN) == Origin.COPY && originalOpens()) {
                ledger.add(finding(lawOf(FunctionSerialization.class).orElseThrow(), failure));
                session.assume(session.options().with(Options.ORIGIN, Origin.ORIGINAL));
                return opens();
            }
            ledger.add(
                    missing.isEmpty()
                            ? finding(lawOf(OpenAndClose.class).orElseThrow(), failure)
                            : Finding.of(session.target().name(), failure)
                                    .note(LocalContext.advise(missing)));
            return false;
        }
    }

    void closes() {
        try {
            session.close();
        } catch (FunctionFailure failure) {
            lawOf(OpenAndClose.class)
                    .filter(law -> !isIgnored(law))
                    .ifPresent(law -> ledger.add(finding(law, failure)));
        }
    }

    /** Whether a failure on the rows alone is neither a refusal, nor known, nor ignored. */
    boolean isNews(FunctionFailure failure, Scenario scenario) {
        return known(judge.causeOf(failure)).isEmpty()
                && judge.thrown(failure, scenario).fails()
                && lawOf(basicLaw(failure, scenario)).filter(this::isIgnored).isEmpty();
    }

    Finding hung(LawCheck<?> running, Scenario scenario, FunctionFailure failure) {
        Class<?> law = failure.isInLifecycle() ? OpenAndClose.class : running.getClass();
        if (failure.isOnInput()) {
            law =
                    PlainValues.hasNull(requireNonNullElse(failure.row(), scenario.addedRows()))
                            ? NullArguments.class
                            : ValidInput.class;
        }

        Scenario rows =
                session.takesGroups() || failure.row() == null
                        ? scenario
                        : Scenario.inserting(List.of(requireNonNull(failure.row())));
        boolean isOdd =
                !failure.isInLifecycle()
                        && session.target().subject().watchdog().hasSeenARowWorkBefore(failure)
                        && !new Everyday(session.target(), session.options()).holds(rows);
        return lawOf(law)
                .orElse(running)
                .finding(Verdict.crashed(failure))
                .ranked(isOdd ? Grade.FRAGILE : Grade.CRASH)
                .causedBy(judge.causeOf(failure))
                .shownBy(rows, session.trace())
                .note(session.isAsync() ? Hints.IF_NO_ANSWER : Hints.IF_SLOW);
    }

    /** One of these laws that fails near the scenario, and so accounts for the verdict. */
    Optional<String> explain(Scenario scenario, Verdict verdict, Predicate<LawCheck<?>> suspects) {
        Optional<String> cause = verdict.failure().map(judge::causeOf);
        Predicate<Verdict> failsAlike =
                other -> other.fails() && other.failure().map(judge::causeOf).equals(cause);
        return checks.stream()
                .filter(law -> suspects.test(law) && law.whyNotApplicable().isEmpty())
                .filter(
                        law ->
                                law.near(scenario).stream()
                                        .map(near -> verify(law, near))
                                        .anyMatch(failsAlike))
                .findFirst()
                .map(LawCheck::name);
    }

    private Verdict wrong(LawCheck<?> law, Scenario scenario, Verdict verdict, CallTrace trace) {
        Optional<Finding> meant =
                verdict.finding().filter(finding -> finding.grade() == Grade.ADVICE);
        if (meant.isPresent()) {
            ledger.advise(
                    "SystemZone",
                    meant.get().sentence()
                            + "\n"
                            + String.join("\n", meant.get().paragraphs())
                            + "\nThat is the zone of whichever machine runs the task, not table.local-time-zone. "
                            + Manual.see("laws.md#systemzone"));
            return Verdict.undecided("its code asks for the system's zone by name");
        }
        Predicate<LawCheck<?>> isWaived =
                other -> isIgnored(other) || ledger.isBroken(other.name());
        Predicate<LawCheck<?>> suspects =
                isWaived.and(other -> other != law && law.buildsOn().contains(other.getClass()));
        Optional<LawCheck<?>> suspect = checks.stream().filter(suspects).findFirst();
        session.newTrace();
        // State outside the accumulator makes a scenario fail once, and then no more.
        if (suspect.isPresent() && !verify(law, scenario).fails()) {
            return masked(law, suspect.get().name());
        }
        Finding finding =
                law.advised(
                        verdict.finding()
                                .orElseGet(() -> law.finding(verdict).shownBy(scenario, trace)));
        return explain(scenario, verdict, suspects)
                .map(other -> masked(law, other))
                .orElse(Verdict.of(finding));
    }

    /** What the test ignores, it has taken upon itself. */
    private Verdict masked(LawCheck<?> law, String other) {
        if (ledger.isBroken(other)) {
            ledger.mask(law.name(), "the fault that " + other + " is about hides some results");
        }
        return blockedBy(other);
    }

    /**
     * A crash on a line that is known to crash. It is another fault if the rows alone are taken.
     */
    private Verdict again(
            LawCheck<?> law,
            Scenario scenario,
            FunctionFailure failure,
            CallTrace trace,
            Finding known) {
        if (known.trial().equals(law.name())
                || failure.problem() == FunctionFailure.Problem.ENDLESS
                || failure.fillsTheHeap()
                || session.plainFailure(scenario).isPresent()) {
            return blockedBy(known.trial());
        }
        boolean hasLostItsRows =
                known.isOf(EmptyAccumulator.class)
                        && law.readsOnlyAtTheEnd()
                        && law.buildsOn().stream()
                                .noneMatch(other -> ledger.isBroken(other.getSimpleName()));
        return hasLostItsRows
                ? Verdict.of(finding(law, failure).causedBy(law.name()).shownBy(scenario, trace))
                : masked(law, known.trial());
    }

    private Verdict crash(
            LawCheck<?> law, Scenario scenario, FunctionFailure failure, CallTrace trace) {
        String cause = judge.causeOf(failure);
        Optional<Finding> known = known(cause);
        if (known.isPresent()) {
            return again(law, scenario, failure, trace, known.get());
        }
        Verdict verdict =
                law.ownsItsCrashes() ? Verdict.crashed(failure) : judge.thrown(failure, scenario);
        if (!verdict.fails()) {
            escapes.add(verdict.failure().orElseThrow(), scenario);
            return verdict;
        }
        Class<?> blamed = law.getClass();
        CallTrace shown = trace;
        if (failure.isInLifecycle() || OpenAndClose.hasFollowedAClose(session, cause)) {
            blamed = OpenAndClose.class;
        } else if (failure.fillsTheHeap() || failure.problem() == FunctionFailure.Problem.ENDLESS) {
            // Running it again to see whether the rows alone do this would cost too much.
            blamed = failure.isOnInput() ? basicLaw(failure, scenario) : blamed;
        } else if (law.ownsItsCrashes()) {
            return Verdict.of(finding(law, failure).shownBy(scenario, trace));
        } else if (failsPlainly(scenario, cause)) {
            shown = session.trace();
            blamed = session.aside(() -> plainLaw(failure, scenario));
        } else if (isRefusedAlone(failure)) {
            // In their own order the rows meet a fault first, which the basic laws report.
            return Verdict.undecided("every scenario has a row that it refuses");
        } else if (!law.readsOnlyAtTheEnd() && failsHalfway(scenario, failure)) {
            blamed = basicLaw(failure, scenario);
        } else {
            Verdict found = Verdict.of(finding(law, failure).shownBy(scenario, trace));
            return explain(scenario, verdict, this::isIgnored).map(Blame::blockedBy).orElse(found);
        }
        LawCheck<?> broken = lawOf(blamed).orElse(law);
        return isIgnored(broken)
                ? blockedBy(broken.name())
                : Verdict.of(finding(broken, failure).shownBy(scenario, shown));
    }

    /** The law for a failure on the rows alone. If a new instance takes them, state is at fault. */
    private Class<?> plainLaw(FunctionFailure failure, Scenario scenario) {
        try {
            session.plainOnNew(
                    Scenario.inserting(scenario.addedRows()),
                    session.options().get(Options.ORIGIN));
        } catch (FunctionFailure asOnTheSharedOne) {
            return basicLaw(failure, scenario);
        }
        Class<?> law =
                session.asAggregate().isPresent() ? IndependentGroups.class : Determinism.class;
        boolean isOfRows =
                scenario.hasRetractions() || !session.target().subject().isDeterministic();
        return isOfRows ? basicLaw(failure, scenario) : law;
    }

    private Class<?> basicLaw(FunctionFailure failure, Scenario scenario) {
        boolean oneCall = !session.takesGroups();
        if (failure.problem() == FunctionFailure.Problem.MISFIT) {
            return ResultType.class;
        } else if (!failure.isOnInput()
                && failsPlainly(new Scenario(List.of()), judge.causeOf(failure))) {
            return EmptyAccumulator.class;
        }
        return PlainValues.hasNull(oneCall ? failure.row() : scenario.addedRows())
                        && lawOf(NullArguments.class).isPresent()
                ? NullArguments.class
                : ValidInput.class;
    }

    private boolean failsPlainly(Scenario scenario, String cause) {
        return session.plainFailure(scenario).map(judge::causeOf).filter(cause::equals).isPresent();
    }

    private boolean isRefusedAlone(FunctionFailure failure) {
        Struct row = failure.row();
        return row != null
                && failure.isOnInput()
                && !judge.thrown(failure, Scenario.inserting(List.of(row))).fails();
    }

    /** Whether there is no result for the first few rows, which GROUP BY asks for on its way. */
    private boolean failsHalfway(Scenario scenario, FunctionFailure failure) {
        List<Struct> rows = scenario.addedRows();
        return failure.row() == null
                && IntStream.range(0, Math.min(rows.size(), 32))
                        .anyMatch(
                                end ->
                                        failsPlainly(
                                                Scenario.inserting(rows.subList(0, end)),
                                                judge.causeOf(failure)));
    }

    private boolean originalOpens() {
        try {
            return session.onNew(Origin.ORIGINAL, instance -> true);
        } catch (FunctionFailure neither) {
            return false;
        }
    }

    Finding finding(LawCheck<?> law, FunctionFailure failure) {
        Finding finding = law.finding(Verdict.crashed(failure)).causedBy(judge.causeOf(failure));
        Hints.remedyFor(failure, new Origins(session.code())).ifPresent(finding::remedy);
        law.advised(finding);
        if (law instanceof ValidInput && !finding.hasRemedy()) {
            finding.note(LocalContext.advise(session.context().missingSettings()));
        } else if (ExceptionUtils.indexOfType(failure.thrown(), IllegalAccessError.class) >= 0) {
            finding.note(Hints.IF_NO_ACCESS);
        }
        return law instanceof NullArguments ? finding.ranked(Grade.FRAGILE) : finding;
    }

    /** Hot code throws without a stack, and then only the exception's class is left to go by. */
    private Optional<Finding> known(String cause) {
        return ledger.findings().stream()
                .filter(
                        finding ->
                                cause.endsWith(" ")
                                        ? finding.cause().startsWith(cause)
                                        : finding.cause().equals(cause))
                .findFirst();
    }

    private static Verdict verify(LawCheck<?> law, Scenario scenario) {
        try {
            return law.verify(scenario);
        } catch (FunctionFailure failure) {
            return Verdict.crashed(failure);
        }
    }

    static Verdict blockedBy(String law) {
        return Verdict.undecided("every scenario runs into the fault that " + law + " is about");
    }

    private Optional<LawCheck<?>> lawOf(Class<?> type) {
        return checks.stream().filter(type::isInstance).findFirst();
    }
}
