package dev.udfkit.testkit.internal.core.memory;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.Callee;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Instance;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.text.CallTrace;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.util.IOUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One overload in the test's JVM: its open instance, and the trace of the calls to it. */
public abstract class Session<I extends Instance> implements AutoCloseable {
    private static final int RESULTS_KEPT = 6;

    private final Target target;
    private final List<Struct> samples;
    private final Map<Scenario, @Nullable Object> results = new LinkedHashMap<>();
    private Options options;
    private volatile CallTrace trace = new CallTrace();
    private LocalContext context;
    private @Nullable I shared;

    Session(Target target, Options options, List<Struct> samples) {
        this.target = target;
        this.options = options;
        this.samples = samples;
        this.context = newContext();
    }

    /** Calls nothing yet. The samples are a few rows that the overload is likely to take. */
    public static Session<?> of(Target target, Options options, List<Struct> samples) {
        if (target instanceof ProcessTarget) {
            return new ProcessSession((ProcessTarget) target, options, samples);
        }
        return target instanceof Aggregate
                ? new AggregateSession((Aggregate) target, options, samples)
                : new CallSession((Callee) target, options, samples);
    }

    abstract I open(Origin origin, LocalContext given);

    /** What the instance makes of the scenario's surviving rows, without any twist. */
    @CanIgnoreReturnValue
    public abstract @Nullable Object plain(Scenario scenario, I instance);

    /** Like {@link #plain}, but waits for the result only when that is read, if it can. */
    public Supplier<@Nullable Object> begin(Scenario scenario, I instance) {
        Object result = plain(scenario, instance);
        return () -> result;
    }

    /** The caller closes it. */
    public final I open(Origin origin) {
        context = newContext();
        return open(origin, context);
    }

    /** The shared instance, if it is open. */
    final Optional<I> opened() {
        return Optional.ofNullable(shared);
    }

    /** The instance that serves scenario after scenario, as one in a task would. */
    @CanIgnoreReturnValue
    public final I shared() {
        if (shared == null) {
            shared = budget().unhurried(() -> open(options.get(Options.ORIGIN)));
        }
        return shared;
    }

    @CanIgnoreReturnValue
    public final @Nullable Object plain(Scenario scenario) {
        Object result = plain(scenario, shared());
        if (results.size() < RESULTS_KEPT
                && !results.containsValue(result)
                && !isNothingForNothing(scenario, result)) {
            results.put(scenario, result);
        }
        return result;
    }

    /** NULL for a NULL, or for no rows, says nothing about what the function does with values. */
    private static boolean isNothingForNothing(Scenario scenario, @Nullable Object result) {
        return PlainValues.leaves(result).allMatch(Objects::isNull)
                && (scenario.survivors().size() == 0 || PlainValues.hasNull(scenario.addedRows()));
    }

    @CanIgnoreReturnValue
    public final @Nullable Object plainOnNew(Scenario scenario, Origin origin) {
        return onNew(origin, instance -> plain(scenario, instance));
    }

    /** Works with an instance of its own. How that closes is not the caller's concern. */
    public final <T extends @Nullable Object> T onNew(Origin origin, Function<I, T> work) {
        I instance = open(origin);
        try {
            return work.apply(instance);
        } finally {
            IOUtils.closeQuietly(instance);
        }
    }

    /** How the function fails on the scenario's rows alone, if it does. The calls are traced. */
    public final Optional<FunctionFailure> plainFailure(Scenario scenario) {
        try {
            newTrace();
            plain(scenario);
            if (scenario.hasRetractions()) {
                newTrace();
                plain(Scenario.inserting(scenario.addedRows()));
            }
            return Optional.empty();
        } catch (FunctionFailure failure) {
            return Optional.of(failure);
        }
    }

    /** The first few plain results that differed, each with its scenario. */
    public final Map<Scenario, @Nullable Object> resultsSeen() {
        return Collections.unmodifiableMap(results);
    }

    public final Target target() {
        return target;
    }

    public final FunctionCode code() {
        return target.subject().code();
    }

    public final Budget budget() {
        return target.subject().watchdog().budget();
    }

    /** Whether a result comes from many rows, and not from one call. */
    public final boolean takesGroups() {
        return target.kind().takesGroups();
    }

    public final String describe(Scenario scenario) {
        return Timelines.describe(target, scenario);
    }

    /** Does what suits its kind. A new kind adds a parameter, so that no such place is missed. */
    public abstract <T extends @Nullable Object> T match(
            Function<CallSession, T> ofCalls,
            Function<AggregateSession, T> ofAggregate,
            Function<ProcessSession, T> ofProcess);

    /** For work that only an aggregate has. */
    public final Optional<AggregateSession> asAggregate() {
        return match(calls -> Optional.empty(), Optional::of, process -> Optional.empty());
    }

    /** For work that only a process table function has. */
    public final Optional<ProcessSession> asProcess() {
        return match(calls -> Optional.empty(), aggregate -> Optional.empty(), Optional::of);
    }

    /** Whether Flink answers NULL for this row by itself. */
    public final boolean isSkipped(Struct row) {
        return match(calls -> calls.callee().isSkipped(row), aggregate -> false, process -> false);
    }

    public final boolean isAsync() {
        return match(calls -> calls.callee().isAsync(), aggregate -> false, process -> false);
    }

    public final Signature signature() {
        return target.signature();
    }

    public final List<Struct> samples() {
        return samples;
    }

    public final Options options() {
        return options;
    }

    /** Goes on under other options, with a new instance. */
    public final void assume(Options changed) {
        options = changed;
        renew();
    }

    /** The context of the instance that was opened last. */
    public final LocalContext context() {
        return context;
    }

    public final CallTrace trace() {
        return trace;
    }

    /** Forgets the calls so far. */
    public final void newTrace() {
        trace = new CallTrace();
    }

    /** Runs calls that stay out of the trace, unless one of them throws or hangs. */
    public final <T extends @Nullable Object> T aside(Supplier<T> calls) {
        CallTrace story = trace;
        newTrace();
        T result = calls.get();
        trace = story;
        return result;
    }

    /** Drops the shared instance, whatever its {@code close} does. */
    public final void renew() {
        IOUtils.closeQuietly(this);
    }

    /** Closes the shared instance. A later call opens another. */
    @Override
    public final void close() {
        I open = shared;
        shared = null;
        if (open != null) {
            open.close();
        }
    }

    private LocalContext newContext() {
        return new LocalContext(options, target.subject().classLoader());
    }
}
