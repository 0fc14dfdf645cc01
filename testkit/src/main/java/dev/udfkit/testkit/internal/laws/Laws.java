package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.EdgeAdvice;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Shrinker;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Manual;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** The laws of one overload, the basic ones first so that a fault is named for its cause. */
public final class Laws {

    private final Session<?> session;
    private final Ledger ledger;
    private final List<LawCheck<?>> checks;
    private final Blame blame;

    /** From here on, the session assumes what follows from the laws that the test ignores. */
    public Laws(Session<?> session, Ledger ledger) {
        this.session = session;
        this.ledger = ledger;
        this.checks = session.match(Laws::ofCalls, Laws::ofAggregate, Laws::ofProcess);
        this.blame = new Blame(session, ledger, checks);
        checks.stream().filter(blame::isIgnored).forEach(this::waive);
    }

    /**
     * Runs about this many scenarios, shared among the wanted laws that apply. False if the
     * function does not open.
     */
    @CanIgnoreReturnValue
    public boolean run(Search search, int scenarios, Predicate<String> wanted) {
        if (!blame.opens()) {
            return false;
        }
        List<LawCheck<?>> applicable = new ArrayList<>();
        for (LawCheck<?> check : checks) {
            Optional.ofNullable(session.options().get(Options.IGNORED_LAWS).get(check.name()))
                    .map(why -> "ignored: " + why)
                    .or(check::whyNotApplicable)
                    .ifPresentOrElse(
                            why -> ledger.skip(check.name(), why), () -> applicable.add(check));
        }
        int perThousand = applicable.stream().mapToInt(check -> check.scenarios(1000)).sum();
        int share =
                (int)
                        Math.min(
                                Integer.MAX_VALUE / 4,
                                1 + scenarios * 1000L / Math.max(1, perThousand));
        for (LawCheck<?> check : applicable) {
            int left = applicable.size() - applicable.indexOf(check);
            Optional<Class<?>> lacking =
                    check.restsOn().stream()
                            .filter(
                                    law ->
                                            session.options().ignores(law)
                                                    || ledger.isBroken(law.getSimpleName()))
                            .findFirst();
            if (lacking.isPresent()) {
                ledger.skip(check.name(), "it rests on " + lacking.get().getSimpleName());
            } else if (ledger.hasEnded()) {
                ledger.skip(check.name(), "the run ended before it");
            } else if (wanted.test(check.name())) {
                // Most laws need far less than an even part, so each may take two.
                session.budget()
                        .within(
                                Math.min(1, 2.0 / left),
                                () -> run(check, search, check.scenarios(share)));
            }
        }
        blame.closes();
        reportWithoutTime(applicable);
        return true;
    }

    /** A pass may go without an experiment, and says so. It cannot go without a law on rows. */
    private void reportWithoutTime(List<LawCheck<?>> applicable) {
        List<LawCheck<?>> unchecked =
                applicable.stream().filter(law -> ledger.hadNoTime(law.name())).collect(toList());
        String names = unchecked.stream().map(LawCheck::name).collect(joining(", "));
        if (unchecked.stream().anyMatch(LawCheck::provesItsRows) && ledger.findings().isEmpty()) {
            ledger.add(
                    new Finding(
                                    "",
                                    "The check of "
                                            + session.target().name()
                                            + " is inconclusive: it is so slow that no time was left for "
                                            + names
                                            + ".")
                            .causedBy(Finding.UNPROVEN)
                            .note(
                                    "Fix the number of scenarios, as with -Dudfkit.scenarios=40, and the check takes as long as they need.\n"
                                            + "The check command also needs more seconds in -Dudfkit.timeout.\n"
                                            + Manual.see("laws.md#slow-functions")));
        } else if (!unchecked.isEmpty()) {
            ledger.caveat("no time was left for " + names);
        }
    }

    /**
     * Enters the lines that have turned input down in {@link #run}.
     *
     * @param isBlocked whether no input gets past the instructions at which the scenario throws
     */
    public void judgeRefusals(Shrinker shrinker, BiPredicate<List<Site>, Scenario> isBlocked) {
        blame.escapes.enter(ledger, new ValidInput(session), shrinker, isBlocked);
    }

    /**
     * Takes each scenario once through the laws that have held, and gives advice on the first
     * fault.
     *
     * @param withheld the kind of value that each is about
     */
    public void tryOnce(Map<Scenario, String> withheld) {
        Ledger scratch = new Ledger();
        ledger.findings().forEach(scratch::add);
        Blame aside = new Blame(session, scratch, checks);
        Set<String> held = ledger.passed();
        Set<String> advised = new HashSet<>();
        for (LawCheck<?> law : checks) {
            // The test's reference was not written with such values in mind.
            if (!held.contains(law.name())
                    || !law.provesItsRows()
                    || law.isAskedForByName()
                    || law.ownsItsCrashes()) {
                continue;
            }
            withheld.forEach(
                    (scenario, value) -> {
                        if (!advised.contains(value) && !scratch.hasEnded()) {
                            aside.attempt(law, law.shape().variantsOf(scenario).get(0))
                                    .finding()
                                    .filter(found -> advised.add(value))
                                    .ifPresent(
                                            found -> {
                                                scratch.add(found);
                                                ledger.advise(
                                                        EdgeAdvice.NAME,
                                                        EdgeAdvice.describe(value, found));
                                            });
                        }
                    });
        }
    }

    /** Whether a scenario is worth a job: one refused row would fail it for all the others. */
    public boolean admits(Scenario scenario) {
        return session.plainFailure(scenario)
                .map(failure -> blame.isNews(failure, scenario))
                .orElse(true);
    }

    /** Says so if a law that the test ignores accounts for a plan's verdict. */
    public Optional<Verdict> excuse(Scenario scenario, Verdict verdict) {
        // Plans that rest on these do not run at all, or run without the rows that would show the
        // fault.
        Set<Class<?>> avoided =
                Set.of(
                        OrderIndependence.class,
                        UntouchedArguments.class,
                        Retraction.class,
                        Merge.class,
                        RetractionBeforeMerge.class,
                        MergeLeavesOtherSide.class);
        return session.aside(
                        () ->
                                blame.explain(
                                        scenario,
                                        verdict,
                                        law ->
                                                blame.isIgnored(law)
                                                        && !avoided.contains(law.getClass())))
                .map(Blame::blockedBy);
    }

    /** Reports a call that hangs before any law has run. */
    public Finding hung(Scenario scenario, FunctionFailure failure) {
        return blame.hung(
                checks.stream().filter(ValidInput.class::isInstance).findFirst().orElseThrow(),
                scenario,
                failure);
    }

    public Shape restrict(Shape shape) {
        return session.options().ignores(NullArguments.class) ? shape.withoutNulls() : shape;
    }

    private void run(LawCheck<?> check, Search search, int scenarios) {
        LawTrial trial = new LawTrial(check, blame);
        Shape shape = restrict(check.shape());
        if (check.isOneExperiment() && ledger.isBroken(check.name())) {
            // Another overload has shown it, and the experiment takes time.
            return;
        } else if (scenarios == 0) {
            check.drawFrom(count -> search.keptAndGenerated(shape, count));
            List<Verdict> unused =
                    session.budget()
                            .forExperiment(
                                    () -> search.check(trial, List.of(new Scenario(List.of()))));
        } else if (!search.explore(trial, shape, scenarios, check.mayRefuseAll())) {
            ledger.add(
                    Unproven.because(
                            "it refuses most generated scenarios, and leaves too few to check it",
                            session.target().name(),
                            session.signature(),
                            session.options()));
        }
        if (scenarios > 0 && (check.takesEveryKeptInput() || !ledger.isBroken(check.name()))) {
            search.replay(
                    trial, shape, check.takesEveryKeptInput() ? Integer.MAX_VALUE : scenarios);
        }
        if (!ledger.isBroken(check.name())) {
            search.enlarge(trial, shape, check.largeGroups());
        }
        if (ledger.passed().contains(check.name()) && check.provesItsRows()) {
            ledger.noteRowsCompared();
        }
        String unchecked = ledger.skipped().get(check.name());
        if (check.isAskedForByName() && unchecked != null && ledger.findings().isEmpty()) {
            String headline =
                    session.target().name()
                            + " was never compared with its reference: "
                            + unchecked
                            + ".";
            ledger.add(new Finding(check.name(), headline));
        }
        if (ledger.isBroken(check.name())) {
            waive(check);
        }
    }

    private void waive(LawCheck<?> check) {
        session.assume(check.waived(session.options()));
    }

    private static List<LawCheck<?>> ofCalls(CallSession session) {
        List<LawCheck<?>> laws =
                new ArrayList<>(
                        List.of(
                                new OpenAndClose(session),
                                new FunctionSerialization(session),
                                new ValidInput(session),
                                new NullArguments(session),
                                new ResultType(session),
                                new UntouchedArguments(session),
                                new Determinism(session),
                                new Reference(session),
                                new FreshResults(session),
                                new WallClock(session),
                                new DefaultTimeZone(session),
                                new ClassLoading(session),
                                new NoLeaks(session)));
        // A race between calls in flight would break the other laws now and then, so it comes
        // first.
        laws.add(session.isAsync() ? 1 : laws.size() - 1, new ThreadSafety(session));
        return laws;
    }

    private static List<LawCheck<?>> ofAggregate(AggregateSession session) {
        if (!session.aggregate().isSql()) {
            return List.of(
                    new FunctionSerialization(session),
                    new ValidInput(session),
                    new ResultType(session),
                    new IndependentGroups(session),
                    new OrderIndependence(session),
                    new Merge(session),
                    new Reference(session),
                    new ThreadSafety(session),
                    new DefaultTimeZone(session),
                    new ClassLoading(session));
        }
        List<LawCheck<?>> laws =
                new ArrayList<>(
                        List.of(
                                new OpenAndClose(session),
                                new FunctionSerialization(session),
                                new EmptyAccumulator(session),
                                new ValidInput(session),
                                new NullArguments(session),
                                new IndependentGroups(session),
                                new ResultType(session),
                                new UntouchedArguments(session),
                                new StartValues(session)));
        int beforeResults = laws.size();
        laws.addAll(
                List.of(
                        new OrderIndependence(session),
                        new Reference(session),
                        new Retraction(session),
                        new Merge(session),
                        new RetractionBeforeMerge(session),
                        new MergeLeavesOtherSide(session),
                        new PureGetValue(session),
                        new AccumulatorSerialization(session),
                        new DataViews(session),
                        new StableResult(session)));
        if (session.aggregate().isTable()) {
            // Without emitValue, every other law reads its results from the updates.
            laws.add(
                    session.aggregate().hasValue() ? laws.size() : beforeResults,
                    new IncrementalEmit(session));
        }
        laws.addAll(
                List.of(
                        new BoundedState(session),
                        new ThreadSafety(session),
                        new WallClock(session),
                        new DefaultTimeZone(session),
                        new ClassLoading(session),
                        new NoLeaks(session)));
        return laws;
    }

    private static List<LawCheck<?>> ofProcess(ProcessSession session) {
        return List.of(
                new OpenAndClose(session),
                new FunctionSerialization(session),
                new ValidInput(session),
                new NullArguments(session),
                new ResultType(session),
                new Determinism(session),
                new IndependentKeys(session),
                new Recovery(session),
                new StateBackends(session),
                new ValidChangelog(session),
                new TimersEnd(session),
                new Reference(session),
                new ThreadSafety(session),
                new WallClock(session),
                new DefaultTimeZone(session),
                new ClassLoading(session),
                new NoLeaks(session));
    }
}
