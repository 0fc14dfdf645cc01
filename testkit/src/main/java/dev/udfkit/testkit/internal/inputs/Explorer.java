package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.code.probe.ProbedLoader;
import dev.udfkit.testkit.internal.code.probe.ReachedCode;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.EdgeAdvice;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Explores a function's overloads on a probed copy of its classes. Only inputs come out of it: the
 * laws run them on the real class, with the test's own mocks and static fields.
 */
public final class Explorer {
    private static final double PART_OF_THE_TIME = 0.2;

    /** Of a second search, for an input that gets past one call. */
    private static final double LAST_EFFORT = 0.5;

    private final Subject subject;
    private final Options options;
    private final Ledger ledger;
    private final Map<Overload, Overflows> overflows = new HashMap<>();
    private final Map<Target, Target> copies = new HashMap<>();
    private @Nullable ProbedLoader loader;
    private @Nullable Subject copy;
    private @Nullable String obstacle;
    private volatile @Nullable CopyRunner runner;
    private boolean cutShort;

    public Explorer(Subject subject, Options options, Ledger ledger) {
        this.subject = subject;
        this.options = options;
        this.ledger = ledger;

        // The copy would not see a mock that the test has put in a static field.
        this.obstacle =
                subject.code()
                        .effects()
                        .outside()
                        .or(subject.code().effects()::harm)
                        .map(call -> "it calls " + call)
                        .orElse(null);
    }

    /**
     * Fills the overload's found inputs.
     *
     * @param effort 1 for the usual budget
     */
    public void explore(Overload overload, double effort) {
        List<Struct> mainRows = new ArrayList<>();
        onTheCopy(
                overload,
                effort,
                overflows.computeIfAbsent(overload, unused -> new Overflows(overload.target()))
                        ::observe,
                started -> {
                    started.inTheCopy(started.session::shared);
                    Exploration exploration =
                            new Exploration(
                                    overload, options, started, requireNonNull(loader), effort);
                    boolean ended =
                            budget().within(
                                            PART_OF_THE_TIME,
                                            () -> exploration.run().forEach(ledger::note));
                    cutShort |= !ended || started.wasCutShort();
                    mainRows.addAll(exploration.mainRows());
                });
        // The test's own comparison was not written with such values in mind.
        if (budget().hasTimeToSpare()
                && options.find(Options.COMPARISON).isEmpty()
                && !options.get(Options.IGNORED_ADVICE).containsKey(EdgeAdvice.NAME)) {
            onTheCopy(
                    overload,
                    effort,
                    run -> {},
                    started ->
                            budget().within(
                                            PART_OF_THE_TIME,
                                            () ->
                                                    mainRows.forEach(
                                                            new WithheldValues(
                                                                            started, overload,
                                                                            ledger)
                                                                    ::offerBeside)));
        }
    }

    /**
     * Whether no input gets past the instruction at which the scenario throws. False if the copy
     * cannot tell.
     *
     * @param sites those on its line that it may be
     */
    public boolean isBlockedAt(List<Site> sites, Overload overload, Scenario scenario) {
        ProbedLoader probed = loader;
        if (probed == null || !probed.isBlockedAt(sites)) {
            return false;
        }
        AtomicBoolean throwsToo = new AtomicBoolean();
        onTheCopy(
                overload,
                LAST_EFFORT,
                run -> {},
                started ->
                        budget().within(
                                        PART_OF_THE_TIME,
                                        () -> {
                                            throwsToo.set(
                                                    started.run(scenario, false).failure != null);
                                            new Exploration(
                                                            overload,
                                                            options,
                                                            started,
                                                            probed,
                                                            LAST_EFFORT)
                                                    .resume(scenario);
                                        }));
        return obstacle == null && throwsToo.get() && probed.isBlockedAt(sites);
    }

    private void onTheCopy(
            Overload overload, double effort, Consumer<Run> witness, Consumer<CopyRunner> work) {
        if (obstacle != null) {
            return;
        }
        try {
            ProbedLoader probed = loader == null ? new ProbedLoader(subject.code()) : loader;
            loader = probed;
            Session<?> session =
                    Session.of(copyOf(overload.target(), probed), options, overload.samples());
            try (CopyRunner started =
                    new CopyRunner(
                            session,
                            probed,
                            witness,
                            overload.generator()::causesNoRounding,
                            effort)) {
                runner = started;
                work.accept(started);
            }
        } catch (FunctionFailure | CopyFailure | LinkageError e) {
            obstacle = "a copy of its classes does not run: " + ExceptionUtils.getRootCause(e);
        }
        runner = null;
    }

    private Budget budget() {
        return subject.watchdog().budget();
    }

    /**
     * Reports a call to the copy that hangs. For the thread that has given the run up.
     *
     * @param blame gives the finding for the copy's session and the scenario that it was running
     */
    public Finding hung(FunctionFailure failure, BiFunction<Session<?>, Scenario, Finding> blame) {
        CopyRunner running = runner;
        return running == null
                ? Finding.of(subject.name(), failure)
                : blame.apply(running.session, running.current());
    }

    /** Enters the arithmetic that has wrapped around in the runs. */
    public void reportOverflows(Overload overload) {
        Optional.ofNullable(overflows.get(overload)).ifPresent(seen -> seen.enter(ledger, options));
    }

    /** For each row that the copy takes, the lines that it runs. Empty if there is no copy. */
    public Map<Struct, Set<Probe>> paths(Overload overload, List<Struct> rows) {
        Map<Struct, Set<Probe>> paths = new LinkedHashMap<>();
        onTheCopy(
                overload,
                LAST_EFFORT,
                run -> {},
                started ->
                        rows.stream()
                                .takeWhile(row -> !started.isSpent())
                                .map(row -> started.run(row, false))
                                .filter(Run::succeeded)
                                .forEach(
                                        run ->
                                                paths.put(
                                                        run.row(),
                                                        run.trace.outcomes().keySet().stream()
                                                                .filter(
                                                                        probe ->
                                                                                probe.kind()
                                                                                        == Probe
                                                                                                .Kind
                                                                                                .LINE)
                                                                .collect(toSet()))));
        return paths;
    }

    /** Whether the search has had its whole budget. */
    public boolean wasThorough() {
        return !cutShort;
    }

    /**
     * The code that has run. Empty if the copy cannot tell.
     *
     * @param answers what the real class has answered to a few scenarios of each overload
     */
    public Optional<ReachedCode> reached(Map<Target, Map<Scenario, @Nullable Object>> answers) {
        Optional<ReachedCode> reached =
                Optional.ofNullable(obstacle == null ? loader : null).map(ProbedLoader::reached);
        if (reached.filter(code -> !code.coverage().linesNotRun().isEmpty()).isPresent()
                && !answersAlike(answers)) {
            obstacle =
                    "a copy of its classes answers differently, as it does after a test has set a static field";
        }
        return obstacle == null ? reached : Optional.empty();
    }

    /** What the search could not look into, and why. Every report says so. */
    public Optional<String> blindSpot() {
        if (obstacle != null) {
            return Optional.of(
                    StringUtils.abbreviate(
                            "its inputs were not searched and its lines not counted, since "
                                    + obstacle,
                            300));
        }
        return Optional.ofNullable(loader)
                .map(probed -> probed.reached().tooLarge())
                .filter(methods -> !methods.isEmpty())
                .map(
                        methods ->
                                "its inputs were not searched and its lines not counted in "
                                        + String.join(", ", methods)
                                        + ", which is too large for probes");
    }

    private boolean answersAlike(Map<Target, Map<Scenario, @Nullable Object>> answers) {
        if (!subject.isDeterministic() || !ledger.findings().isEmpty() || budget().isSlow()) {
            return true;
        }
        for (Map.Entry<Target, Map<Scenario, @Nullable Object>> overload : answers.entrySet()) {
            Target target = copies.get(overload.getKey());
            if (target == null
                    || target.signature().result().logicalType().is(LogicalTypeRoot.RAW)) {
                continue;
            }
            Session<?> session = Session.of(target, options, List.of());
            try (CopyRunner again =
                    new CopyRunner(session, requireNonNull(loader), run -> {}, row -> true, 1)) {
                for (Map.Entry<Scenario, @Nullable Object> real : overload.getValue().entrySet()) {
                    Run run =
                            again.answer(real.getKey(), false, () -> session.plain(real.getKey()));
                    if (!run.wasStopped()
                            && (run.failure != null
                                    || !Closeness.TIGHT.matches(
                                            PlainValues.unordered(real.getValue()),
                                            PlainValues.unordered(run.answer)))) {
                        return false;
                    }
                }
            } catch (FunctionFailure e) {
                return false;
            }
        }
        return true;
    }

    private Target copyOf(Target target, ProbedLoader probed) {
        Target known = copies.get(target);
        if (known != null) {
            return known;
        }
        try {
            probed.probes().setPlanning(true);
            Subject copied = copy == null ? probed.asContext(() -> subject.copyIn(probed)) : copy;
            copy = copied;
            Target like = probed.asContext(() -> copied.overloadLike(target));
            copies.put(target, like);
            probed.probes().setPlanning(false);
            return like;
        } catch (CancellationException abandoned) {
            throw abandoned;
        } catch (RuntimeException | AssertionError e) {
            throw new CopyFailure(e);
        }
    }

    /** Flink has accepted the real class, so this is no fault of the function. */
    private static final class CopyFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        CopyFailure(Throwable cause) {
            super(cause);
        }
    }
}
