package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.plan.Planning;
import dev.udfkit.testkit.internal.core.function.Abilities;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.search.Overload;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.inputs.Explorer;
import dev.udfkit.testkit.internal.laws.Laws;
import dev.udfkit.testkit.internal.laws.cost.Profiler;
import dev.udfkit.testkit.internal.laws.example.Changelog;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Runs one check of a function under the watchdog, and returns its result. */
public final class FunctionCheck {
    private static final String SLOW_INFERENCE =
            "A query would wait as long. Flink's time grows exponentially with the overloads, so keep them to a dozen,\nor write a type inference of your own.";

    final Definition definition;

    /** As the subject has resolved them, once there is one. */
    Options options;

    final Result result;
    private volatile Consumer<FunctionFailure> onHang = failure -> {};

    FunctionCheck(Definition definition, Options options) {
        this.definition = definition;
        this.options = options;
        this.result = new Result(Result.Of.FUNCTION, "");
    }

    public static Result laws(Definition definition, Options options) {
        FunctionCheck check = new FunctionCheck(definition, options);
        Result result = check.runResolved(subject -> new LawsCheck(check, subject).run());
        definition.functionClass().ifPresent(function -> new Locator(function).locate(result));
        return result;
    }

    /** The expectation makes an example from the overload and the rows. */
    public static Result example(
            Definition definition, Options options, Changelog rows, Expectation expectation) {
        FunctionCheck check = new FunctionCheck(definition, options);
        return check.run(subject -> new ExampleCheck(check, subject, rows).run(expectation));
    }

    /** An example of a process table function. */
    public static Result timeline(
            Definition definition,
            Options options,
            List<ScriptStep> steps,
            Expectation expectation) {
        FunctionCheck check = new FunctionCheck(definition, options);
        return check.runResolved(
                subject -> new TimelineCheck(check, subject, steps).run(expectation));
    }

    public static Result profile(Definition definition, Options options, Profiler profiler) {
        FunctionCheck check = new FunctionCheck(definition, options);
        return check.runResolved(
                subject -> check.result.measured(profiler.run(subject, check.options)));
    }

    /** Whether today's version can go on from the state in the file. */
    public static Result upgrade(Definition definition, Options options, Path stateFile) {
        FunctionCheck check = new FunctionCheck(definition, options);
        check.result.holds("restores " + stateFile.getFileName());
        return check.runResolved(
                subject ->
                        new UpgradeCheck(check, subject, stateFile)
                                .run()
                                .ifPresent(check.result::add));
    }

    /** The differences from the released version. The state is left out if that comes in a file. */
    public static Result release(
            Definition released, Definition current, Options options, boolean comparesState) {
        FunctionCheck check = new FunctionCheck(current, options);
        return check.run(
                subject -> new ReleaseCheck(check, subject, released, comparesState).run());
    }

    /** Writes a state file, which must not exist yet. */
    public static Result recording(Definition definition, Options options, Path stateFile) {
        FunctionCheck check = new FunctionCheck(definition, options);
        return check.runResolved(subject -> new UpgradeCheck(check, subject, stateFile).record());
    }

    /**
     * Whether the function can go on from the state that its released version has stored on another
     * Flink.
     */
    public static Result restore(
            Definition current, Options options, Path stateFile, String flink) {
        FunctionCheck check = new FunctionCheck(current, options);
        return check.runResolved(
                subject ->
                        new UpgradeCheck(check, subject, stateFile)
                                .verify("that it had on Flink " + flink, true)
                                .map(
                                        failure ->
                                                ReleaseCheck.ofState(
                                                        failure,
                                                        "from Flink "
                                                                + flink
                                                                + " to code "
                                                                + subject.code().fingerprint()))
                                .ifPresent(check.result::add));
    }

    /**
     * A few different results of a function that gives bytes. Whatever goes wrong is for its own
     * check.
     */
    public static List<byte[]> bytesMadeBy(Definition definition, Options options, int most) {
        Set<Bytes> made = new CopyOnWriteArraySet<>();
        new FunctionCheck(definition, options)
                .run(
                        subject -> {
                            Overload overload =
                                    Overload.all(subject, options, note -> {}, target -> true)
                                            .get(0);
                            List<Struct> rows = overload.generator().everydayRows(2 * most);
                            try (Session<?> session = overload.newSession(options)) {
                                for (int i = 0; i < rows.size() && made.size() < most; i++) {
                                    Scenario scenario =
                                            Scenario.inserting(
                                                    rows.subList(
                                                            session.takesGroups() ? 0 : i, i + 1));
                                    Object result =
                                            session.plainFailure(scenario).isEmpty()
                                                    ? session.plain(scenario)
                                                    : null;
                                    if (result instanceof Bytes) {
                                        made.add((Bytes) result);
                                    }
                                }
                            }
                        });
        return made.stream().map(Bytes::toArray).collect(toList());
    }

    /** Only whether Flink accepts the function. */
    public static Result declaration(Definition definition, Options options) {
        return new FunctionCheck(definition, options).run(accepted -> {});
    }

    /** The search that a hang is from now on reported to. */
    Search newSearch(Target target, @Nullable ScenarioGenerator generator, Ledger ledger) {
        Search started = new Search(target, generator, ledger);
        onHang = started::hung;
        return started;
    }

    /** The explorer that a hang is from now on reported to. */
    void watch(Explorer explorer) {
        onHang =
                failure ->
                        result.laws.add(
                                explorer.hung(
                                        failure,
                                        (copy, scenario) ->
                                                new Laws(copy, new Ledger())
                                                        .hung(scenario, failure)));
    }

    /** Enters a finding for what Flink rejects. False if no query can call the overload. */
    boolean isPlannable(Target target) {
        for (AssertionError rejected :
                target.kind().aggregates()
                        ? ((Aggregate) target).rejections()
                        : List.<AssertionError>of()) {
            result.laws.add(
                    Finding.ofText("", String.valueOf(rejected.getMessage()))
                            .throwing(requireNonNull(rejected.getCause()))
                            .ranked(Grade.WRONG));
        }
        Optional<Finding> rejection =
                target instanceof ProcessTarget ? Optional.empty() : Planning.check(target);
        rejection.ifPresent(result.laws::add);
        return rejection.isEmpty();
    }

    void requireAbilities(AggregateSession session) {
        Abilities abilities = session.abilities();
        String must = session.target().name() + " must ";
        if (options.get(Options.MUST_RETRACT) && !abilities.retracts()) {
            result.laws.add(
                    new Finding(
                                    "",
                                    must
                                            + "retract, but "
                                            + abilities.whyNoRetract().orElseThrow()
                                            + ".")
                            .ranked(Grade.WRONG));
        }
        if (options.get(Options.MUST_MERGE) && !abilities.merges()) {
            result.laws.add(
                    new Finding(
                                    "",
                                    must
                                            + "merge, but "
                                            + abilities.whyNoMerge().orElseThrow()
                                            + ".")
                            .ranked(Grade.WRONG));
        }
    }

    /** Refuses a setting for the comparison that no result would ever meet. */
    void requireComparable(List<Target> targets) {
        if (options.find(Options.COMPARISON).isPresent()
                && (options.find(Options.TOLERANCE).isPresent()
                        || options.find(Options.RELATIVE_ERROR).isPresent()
                        || options.get(Options.ANY_ARRAY_ORDER))) {
            throw new IllegalArgumentException(
                    "comparingWith replaces the whole comparison, so drop withTolerance, withRelativeError and ignoringArrayOrder.");
        } else if (options.find(Options.TOLERANCE).isPresent()
                && targets.stream()
                        .noneMatch(target -> target.signature().result().hasFloatingPoint())) {
            throw new IllegalArgumentException(
                    "The result of "
                            + definition.name()
                            + " holds no FLOAT or DOUBLE, so drop withTolerance.");
        } else if (options.find(Options.RELATIVE_ERROR).isPresent()
                && targets.stream()
                        .noneMatch(
                                target ->
                                        target.signature()
                                                .result()
                                                .has(LogicalTypeFamily.NUMERIC))) {
            throw new IllegalArgumentException(
                    "The result of "
                            + definition.name()
                            + " holds no number, so drop withRelativeError.");
        } else if (options.get(Options.ANY_ARRAY_ORDER)
                && targets.stream().noneMatch(target -> target.signature().result().hasArray())) {
            throw new IllegalArgumentException(
                    "The result of "
                            + definition.name()
                            + " holds no ARRAY, so drop ignoringArrayOrder.");
        }
    }

    @CanIgnoreReturnValue
    private Result run(Consumer<Subject> work) {
        result.filledBy(() -> watch(work));
        definition.functionClass().ifPresent(result::about);
        return result;
    }

    private Result runResolved(Consumer<Subject> work) {
        return run(
                subject -> {
                    options = subject.resolve(options);
                    work.accept(subject);
                });
    }

    private void watch(Consumer<Subject> work) {
        Budget budget = new Budget(options.get(Options.BUDGET), Seed.fixesTheCount());
        Watchdog watchdog = new Watchdog(options.callTimeout(), budget);
        ExitAlarm alarm = new ExitAlarm(definition);
        try (alarm;
                Console console = Console.open()) {
            watchdog.run(console.capping(() -> runCatching(work, watchdog))).ifPresent(this::hung);
        }
        result.spent(budget);
        result.laws.settleAdvice(definition.name(), options);
    }

    private void runCatching(Consumer<Subject> work, Watchdog watchdog) {
        try {
            work.accept(Subject.of(definition, options, watchdog));
        } catch (FunctionFailure outsideAnyScenario) {
            result.laws.add(Finding.of(definition.name(), outsideAnyScenario));
        } catch (Misfit e) {
            throw new IllegalArgumentException(e.getMessage(), e.getCause());
        }
    }

    private void hung(FunctionFailure failure) {
        onHang.accept(failure);
        if (!result.laws.hasEnded() && !result.plans.hasEnded()) {
            boolean inInference = failure.method().contains("inference");
            result.laws.add(
                    Finding.of(definition.name(), failure).note(inInference ? SLOW_INFERENCE : ""));
        }
    }
}
