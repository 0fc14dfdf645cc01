package dev.udfkit.runner.internal;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.code.Reach;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Lookup;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.search.Finding;
import dev.udfkit.testkit.internal.jar.LegacyTypes;
import dev.udfkit.testkit.internal.laws.cost.Profiler;
import dev.udfkit.testkit.internal.page.Entries;
import dev.udfkit.testkit.internal.page.Grade;
import dev.udfkit.testkit.internal.page.PageEntry;
import dev.udfkit.testkit.internal.page.Remark;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/** Checks one function as {@code obeysLaws()} would, with no test to say what it is meant to do. */
final class FunctionTask implements Task {
    /** One for each setting that a difference in order may call for. */
    private static final int MOST_ASSUMPTIONS = 3;

    private final Request request;
    private final Candidate candidate;

    FunctionTask(Request request, Candidate candidate) {
        this.request = request;
        this.candidate = candidate;
    }

    @Override
    public String name() {
        return candidate.name;
    }

    @Override
    public List<Path> classPath() {
        return candidate.code.classPath();
    }

    @Override
    public PageEntry run(ClassLoader loader) {
        try {
            Class<?> function = Class.forName(candidate.name, false, loader);
            return whyNotToRun(function)
                    .map(reason -> notRun(function, reason))
                    .orElseGet(() -> check(function));
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
            String name = ClassUtils.getShortClassName(candidate.name);
            return blank().add(
                            MissingLibrary.behind(name, e)
                                    .orElse(
                                            new Remark(
                                                    Grade.FAULT,
                                                    name + " cannot be loaded: " + e)));
        }
    }

    private Optional<String> whyNotToRun(Class<?> function) {
        if (Lookup.isOne(function)) {
            return Optional.of(
                    String.format(
                            "is a lookup function, which gets its types from its connector.\n\nA test can name them:\n\n  assertThatLookup(%s.class)%s.obeysLaws();",
                            function.getSimpleName(), Lookup.SETTINGS));
        }
        Optional<String> outside =
                request.allowed.has(candidate.name) ? Optional.empty() : Reach.outside(function);
        if (outside.isPresent()) {
            return Optional.of(
                    String.format(
                            "reaches the network, a database or a process: it calls %s.\n\nThe laws would do so thousands of times. To allow that, name it:\n\n  -Dudfkit.allow=%s",
                            outside.get(), candidate.name.replace('$', '.')));
        } else if (Definition.needsArguments(function) || needsOuterInstance(function)) {
            return Optional.of(
                    String.format(
                            "has no public constructor without arguments, so only a program can register it.\n\nA test can say how to make it:\n\n  %s(() -> new %s(...)).obeysLaws();",
                            FunctionKind.of(function).entry(), function.getSimpleName()));
        } else if (!candidate.isSql && function.getTypeParameters().length > 0) {
            return Optional.of(
                    "is a generic DataStream aggregate, whose types only a program knows.");
        }
        return Optional.empty();
    }

    private PageEntry check(Class<?> function) {
        Definition definition = Definition.of(FunctionKind.of(function), function);
        Options options = options(definition.kind());
        Attempt acceptance =
                Attempt.of(() -> FunctionCheck.run(definition, options, accepted -> {}));
        if (acceptance.thrown != null) {
            return refused(function, acceptance);
        } else if (definition.kind() == FunctionKind.OTHER) {
            return notRun(
                    function,
                    "is accepted by Flink, but there are no laws for its kind.\n\nTest it in a query, with SqlExtension.");
        }
        return underLaws(function, definition, options);
    }

    private PageEntry refused(Class<?> function, Attempt attempt) {
        if (attempt.isRejection() && candidate.isBase) {
            return notRun(
                    function,
                    "is a base class, and is checked through the functions that extend it.");
        } else if (attempt.isRejection() && LegacyTypes.areDeclaredBy(function)) {
            return notRun(
                    function,
                    "declares its types for registerFunction, which Flink 2 has removed.\n\nCREATE FUNCTION rejects it. Replace getResultType and its like with @DataTypeHint or getTypeInference.");
        }
        return attempt.entry(function, candidate.code.sources());
    }

    /**
     * Only its author knows whether a function means to depend on order, as LISTAGG does. So a
     * finding that one setting settles is advice, and the laws run again with that setting.
     */
    private PageEntry underLaws(Class<?> function, Definition definition, Options given) {
        List<Remark> assumed = new ArrayList<>();
        Attempt attempt = laws(definition, given);
        for (Optional<Finding> order = attempt.settledByASetting();
                order.isPresent() && assumed.size() < MOST_ASSUMPTIONS;
                order = attempt.settledByASetting()) {
            assumed.add(
                    Remark.of(Grade.ADVICE, order.get())
                            .and(
                                    "This is advice, since a function such as LISTAGG or FIRST_VALUE depends on order by design. If this one does not, it is a fault."));
            attempt = laws(definition, order.get().settling().orElseThrow());
        }
        PageEntry entry = attempt.entry(function, candidate.code.sources());
        assumed.forEach(entry::addFirst);
        if (attempt.hasRunThrough()) {
            Attempt profile =
                    Attempt.of(() -> FunctionCheck.profile(definition, given, Profiler.BRIEF));
            // Whether it may turn the profile's rows down is for the laws to say.
            if (profile.thrown == null) {
                entry.merge(profile.entry(function, candidate.code.sources()));
            }
        }
        return entry;
    }

    private static Attempt laws(Definition definition, Options options) {
        return Attempt.of(() -> FunctionCheck.laws(definition, options));
    }

    private Options options(FunctionKind kind) {
        Options options =
                request.onCluster ? Options.NONE.with(Options.PLANS, Set.of()) : Options.NONE;
        for (String name : request.ignored) {
            boolean isLaw = Stream.of(Law.values()).anyMatch(law -> law.toString().equals(name));
            options =
                    options.with(
                            isLaw ? Options.IGNORED_LAWS : Options.IGNORED_ADVICE,
                            name,
                            "it is named in udfkit.ignoring");
        }
        // The testkit can say where a call hangs, so it must give up before its JVM is ended.
        Duration half = request.timeout.dividedBy(2);
        if (half.compareTo(options.callTimeout()) < 0) {
            options = options.withTimeout(half);
        }
        return kind == FunctionKind.STREAM_AGGREGATE
                ? options
                : options.with(Options.JOB_PARAMETERS, request.jobParameters);
    }

    private static boolean needsOuterInstance(Class<?> function) {
        return function.isMemberClass() && !Modifier.isStatic(function.getModifiers());
    }

    private static PageEntry notRun(Class<?> function, String reason) {
        return Entries.of(function)
                .add(new Remark(Grade.NOT_RUN, function.getSimpleName() + " " + reason));
    }
}
