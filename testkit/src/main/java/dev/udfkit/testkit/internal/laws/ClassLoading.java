package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.code.CallGraph;
import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.MethodCode;
import dev.udfkit.testkit.internal.code.ShippedCopy;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Instance;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.function.SerializedOverload;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.laws.threads.Sharing;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.jspecify.annotations.Nullable;

/** It answers the same as a cluster loads it: from a jar, and where no constructor has run. */
public final class ClassLoading extends ProductionLaw<Session<?>> {
    private static final int SCENARIOS = 100;

    private static final Pattern ASKS_THE_THREAD =
            Pattern.compile(
                    "java/lang/Thread\\.getContextClassLoader|java/util/ServiceLoader\\.load\\(Ljava/lang/Class;\\)");

    private static final String IF_NOT_CONSTRUCTED =
            "A task gets the function by deserialization, which runs no constructor.\nFill the field in open(), or make it a field of the instance.";
    private static final String LACKS_THE_JAR =
            ", and its thread's class loader lacks your jar.\nUse the loader of a class of your own.";

    private enum Way {
        AS_IN_A_TEST,
        NOT_CONSTRUCTED,
        FROM_A_JAR,
        CONSTRUCTED_BY_THE_PLANNER,
        FOLDED
    }

    private final FunctionCode code;
    private List<Scenario> scenarios = List.of();

    ClassLoading(Session<?> session) {
        super(session, "");
        this.code = session.code();
    }

    @Override
    Verdict experiment() {
        Optional<Site> fillsAStatic = staticStateOfAConstructor();
        Optional<Site> locates = code.callTo(ShippedCopy.LOCATES_A_RESOURCE);
        Optional<Site> asksTheThread = code.callTo(ASKS_THE_THREAD);
        if (fillsAStatic.isEmpty() && locates.isEmpty() && asksTheThread.isEmpty()) {
            return NO_SUSPECT;
        } else if (!Sharing.isSafeToCopy(code)) {
            return Verdict.undecided(
                    "it reaches the network, a database or a process, and a copy would lack any mocks");
        }
        Map<Scenario, @Nullable Object> real = accepted(SCENARIOS);
        scenarios =
                real.keySet().stream()
                        .sorted(Comparator.comparing(scenario -> scenario.toString().length()))
                        .collect(toList());
        List<@Nullable Object> control = answers(Way.AS_IN_A_TEST);
        if (control.stream().allMatch(FunctionFailure.class::isInstance)
                && session.target().subject().isMadeByDefault()) {
            return scenarios.isEmpty()
                    ? NO_ROWS
                    : Verdict.undecided("a copy of its classes does not run");
        }
        List<@Nullable Object> constructed =
                session.target().subject().isMadeByDefault()
                        ? control
                        : scenarios.stream().map(real::get).collect(toList());
        return fillsAStatic
                .flatMap(site -> withoutItsConstructor(constructed, site))
                .or(() -> locates.flatMap(site -> fromAJar(control, site)))
                .or(() -> asksTheThread.flatMap(site -> constructedByThePlanner(control, site)))
                .or(
                        () ->
                                asksTheThread
                                        .filter(site -> isFoldedOnLiterals())
                                        .flatMap(site -> onLiterals(control, site)))
                .map(Verdict::of)
                .orElse(Verdict.PASSED);
    }

    private Optional<Finding> withoutItsConstructor(List<@Nullable Object> expected, Site suspect) {
        return differs(
                        expected,
                        answers(Way.NOT_CONSTRUCTED),
                        "where its constructor has not run",
                        suspect)
                .map(found -> found.remedy(IF_NOT_CONSTRUCTED));
    }

    private Optional<Finding> fromAJar(List<@Nullable Object> expected, Site suspect) {
        return differs(expected, answers(Way.FROM_A_JAR), "from a jar", suspect)
                .map(found -> found.remedy(Hints.IF_IN_A_JAR));
    }

    private Optional<Finding> constructedByThePlanner(
            List<@Nullable Object> expected, Site suspect) {
        return differs(
                        expected,
                        answers(Way.CONSTRUCTED_BY_THE_PLANNER),
                        "where the planner has constructed it",
                        suspect)
                .map(
                        found ->
                                found.remedy(
                                        "The planner runs the constructor and the initializers"
                                                + LACKS_THE_JAR));
    }

    private Optional<Finding> onLiterals(List<@Nullable Object> expected, Site suspect) {
        return differs(expected, whileFolded(expected), "on literals", suspect)
                .map(
                        found ->
                                found.remedy(
                                        "The planner computes a call on literals, or after WHERE a = 'x'"
                                                + LACKS_THE_JAR));
    }

    @Override
    List<Class<?>> restsOn() {
        return List.of(
                FunctionSerialization.class,
                Determinism.class,
                IndependentGroups.class,
                WallClock.class);
    }

    /** A use of a static field that the other methods have too. */
    private Optional<Site> staticStateOfAConstructor() {
        Set<Optional<Field>> ofOthers =
                staticStateOf(
                                code.sites()
                                        .map(site -> site.method)
                                        .distinct()
                                        .filter(method -> !method.node.name.startsWith("<")))
                        .map(code::ownField)
                        .collect(toSet());
        return staticStateOf(
                        code.graph()
                                .methodsOf(code.name())
                                .filter(method -> method.node.name.equals("<init>")))
                .filter(site -> ofOthers.contains(code.ownField(site)))
                .findFirst();
    }

    private Stream<Site> staticStateOf(Stream<MethodCode> methods) {

        return CallGraph.walk(
                        methods,
                        site ->
                                code.graph()
                                        .named(site)
                                        .filter(method -> code.isOwn(method.owner.name)))
                .keySet()
                .stream()
                .flatMap(method -> method.sites.stream())
                .filter(site -> Sharing.usesStaticState(code, site));
    }

    private boolean isFoldedOnLiterals() {
        Signature signature = session.signature();
        return session.target().kind() == FunctionKind.SCALAR
                && !session.isAsync()
                && session.onNew(
                        Origin.COPY,
                        instance -> isFoldable((FunctionDefinition) instance.function()))
                && Stream.concat(signature.arguments().stream(), Stream.of(signature.result()))
                        .noneMatch(
                                type ->
                                        LogicalTypeChecks.hasNested(
                                                type.logicalType(),
                                                part -> part.is(LogicalTypeRoot.RAW)));
    }

    /** Where a call throws, the planner leaves it to the tasks. */
    private List<@Nullable Object> whileFolded(List<@Nullable Object> inATask) {
        List<@Nullable Object> folded = answers(Way.FOLDED);
        return IntStream.range(0, folded.size())
                .mapToObj(
                        i ->
                                folded.get(i) instanceof FunctionFailure
                                        ? inATask.get(i)
                                        : folded.get(i))
                .collect(toList());
    }

    /** For each scenario the result of a new copy, or its {@link FunctionFailure}. */
    private List<@Nullable Object> answers(Way way) {
        Watchdog watchdog = session.target().subject().watchdog();
        SerializedOverload overload = new SerializedOverload(session.target(), session.options());
        ClassLoader planner = ShippedCopy.ofThePlanner(code);
        ShippedCopy loader = new ShippedCopy(code, way == Way.FROM_A_JAR);
        TemporaryClassLoaderContext context =
                TemporaryClassLoaderContext.of(way == Way.FOLDED ? planner : loader);
        try (loader;
                context) {
            Target copy;
            if (way == Way.NOT_CONSTRUCTED || !session.target().subject().isMadeByDefault()) {
                copy = overload.unpack(loader, watchdog);
            } else {
                Object made =
                        construct(
                                loader,
                                way == Way.CONSTRUCTED_BY_THE_PLANNER || way == Way.FOLDED
                                        ? planner
                                        : loader);
                copy = overload.unpackFor(made, loader, watchdog);
            }
            return answers(Session.of(copy, overload.options(), session.samples()));
        } catch (FunctionFailure beforeAnyRow) {
            return Collections.nCopies(scenarios.size(), beforeAnyRow);
        }
    }

    private Object construct(ClassLoader copy, ClassLoader ofTheThread) {
        TemporaryClassLoaderContext context = TemporaryClassLoaderContext.of(ofTheThread);
        try (context) {
            return session.target()
                    .subject()
                    .watchdog()
                    .call(
                            "its constructor",
                            null,
                            () ->
                                    copy.loadClass(code.name().replace('/', '.'))
                                            .getConstructor()
                                            .newInstance());
        }
    }

    private <I extends Instance> List<@Nullable Object> answers(Session<I> copy) {
        return copy.onNew(
                Origin.COPY,
                instance -> {
                    List<@Nullable Object> answers = new ArrayList<>();
                    for (Scenario scenario : scenarios) {
                        try {
                            answers.add(copy.plain(scenario, instance));
                        } catch (FunctionFailure failure) {
                            answers.add(failure);
                        }
                    }
                    return answers;
                });
    }

    private Optional<Finding> differs(
            List<@Nullable Object> expected,
            List<@Nullable Object> actual,
            String where,
            Site suspect) {
        for (int i = 0; i < scenarios.size(); i++) {
            Scenario scenario = scenarios.get(i);
            Object answer = actual.get(i);
            if (expected.get(i) instanceof FunctionFailure) {
                continue;
            } else if (answer instanceof FunctionFailure) {
                Throwable root = ExceptionUtils.getRootCause(((FunctionFailure) answer).thrown());
                return Optional.of(
                        broken(
                                        "throws "
                                                + where
                                                + ", in "
                                                + ((FunctionFailure) answer).method()
                                                + ": "
                                                + root.getClass().getName())
                                .throwing(root)
                                .about(scenario)
                                .fact("input", session.describe(scenario))
                                .fact("see", suspect));
            }
            Verdict verdict = judge.agrees(expected.get(i), "in a test", answer, scenario);
            if (verdict.fails()) {
                return Optional.of(
                        broken("gives another result " + where + ".", verdict)
                                .about(scenario)
                                .fact("input", session.describe(scenario))
                                .fact("see", suspect));
            }
        }
        return Optional.empty();
    }

    private static boolean isFoldable(FunctionDefinition function) {
        return function.isDeterministic() && function.supportsConstantFolding();
    }
}
