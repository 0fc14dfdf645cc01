package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.search.Trial;
import dev.udfkit.testkit.internal.core.search.Unproven;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** The laws of one overload, the basic ones first so that a fault is named for its cause. */
public final class Laws {
    private static final int SHRINK_ROUNDS = 500;

    private final Session<?> session;
    private final Ledger ledger;
    private final List<LawCheck<?>> checks;
    private final Blame blame;

    /** From here on, the session assumes what follows from the laws that the test ignores. */
    public Laws(Session<?> session, Ledger ledger) {
        this.session = session;
        this.ledger = ledger;
        this.checks = session.match(Laws::ofCalls, Laws::ofAggregate);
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
            } else if (wanted.test(check.name()) && !ledger.hasEnded()) {
                // Most laws need far less than an even part, so each may take two.
                session.budget()
                        .within(
                                Math.min(1, 2.0 / left),
                                () -> run(check, search, check.scenarios(share)));
            }
        }
        blame.closes();
        return true;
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
                                law -> blame.isIgnored(law) && !avoided.contains(law.getClass())));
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
        LawTrial trial = new LawTrial(check);
        Shape shape = restrict(check.shape());
        if (check.isOneExperiment() && ledger.isBroken(check.name())) {
            // Another overload has shown it, and the experiment takes time.
            return;
        } else if (scenarios == 0) {
            check.drawFrom(count -> search.keptAndGenerated(shape, count));
            search.check(trial, List.of(new Scenario(List.of())));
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
                    new DefaultTimeZone(session));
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
                        new NoLeaks(session)));
        return laws;
    }

    private final class LawTrial implements Trial {
        private final LawCheck<?> check;

        LawTrial(LawCheck<?> check) {
            this.check = check;
        }

        @Override
        public String name() {
            return check.name();
        }

        @Override
        public List<Verdict> run(List<Scenario> scenarios) {
            return List.of(blame.attempt(check, scenarios.get(0)));
        }

        @Override
        public int shrinkRounds(Finding finding) {
            return SHRINK_ROUNDS;
        }

        @Override
        public Finding hung(Scenario scenario, FunctionFailure failure) {
            return blame.hung(check, scenario, failure);
        }
    }
}
