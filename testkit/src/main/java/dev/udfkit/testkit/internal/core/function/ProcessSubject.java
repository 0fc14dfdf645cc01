package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.DataFlow;
import dev.udfkit.testkit.internal.core.flink.CallInference;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import dev.udfkit.testkit.internal.core.flink.process.ProcessPlan;
import dev.udfkit.testkit.internal.core.flink.process.ProcessQuery;
import dev.udfkit.testkit.internal.core.text.Inconclusive;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.functions.ChangelogFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.StaticArgumentTrait;
import org.apache.flink.table.types.inference.SystemTypeInference;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A process table function that has passed Flink's validation. Its overloads are calls with
 * different scalar arguments.
 */
final class ProcessSubject extends Subject {
    private static final Pattern USES_TIME =
            Pattern.compile(
                    "org/apache/flink/table/functions/ProcessTableFunction\\$TimeContext\\.");
    private static final int KEYS = 3;

    private final Options options;
    private final TypeFactory types;
    private final List<StaticArgument> declared;
    private @Nullable List<ProcessCall> calls;

    ProcessSubject(Definition definition, Options options, Watchdog watchdog) {
        super(definition, watchdog);
        this.options = options;
        this.types = new TypeFactory(classLoader());
        this.declared =
                options.get(Options.IS_COPY)
                        ? List.of()
                        : watchdog.stage(SignatureSearch.STAGE, this::validate);
    }

    /**
     * What the test has said by name is put at its place in a step, beside the fields that only the
     * kit fills.
     */
    @Override
    public Options resolve(Options given) {
        if (!given.get(Options.INPUTS).isEmpty()
                || !given.get(Options.NEVER_NULL).isEmpty()
                || given.find(Options.ARGUMENT_TYPES).isPresent()) {
            throw new IllegalArgumentException(
                    name()
                            + " is a process table function, so name its columns and arguments, as in withValues(\"status\", ...) and withColumns(...).");
        }
        ProcessCall call = calls().get(0);
        Options resolved =
                given.with(
                                Options.INPUTS,
                                ProcessCall.EVENT,
                                Input.of(
                                        Input.Form.VALUES,
                                        IntStream.range(0, call.tables.size())
                                                .boxed()
                                                .collect(toList())))
                        .with(
                                Options.INPUTS,
                                ProcessCall.TIME,
                                Input.of(Input.Form.CONSTANT, List.of(ProcessCall.START)));
        for (int position : call.key()) {
            ConvertedType type = new ConvertedType(call.stepTypes().get(position), classLoader());
            List<@Nullable Object> keys =
                    IntStream.range(0, KEYS)
                            .mapToObj(i -> ScalarChoices.everyday(type.logicalType(), i))
                            .flatMap(Optional::stream)
                            .map(type::toJava)
                            .collect(toList());
            resolved =
                    keys.isEmpty()
                            ? resolved
                            : resolved.with(
                                    Options.INPUTS, position, Input.of(Input.Form.VALUES, keys));
        }
        for (Map.Entry<String, Input> input : given.get(Options.NAMED_INPUTS).entrySet()) {
            for (int position : positionsOf(call, input.getKey())) {
                resolved = resolved.with(Options.INPUTS, position, input.getValue());
            }
        }
        for (String column : given.get(Options.NAMED_NEVER_NULL).keySet()) {
            for (int position : positionsOf(call, column)) {
                resolved =
                        resolved.supplies(position)
                                ? resolved
                                : resolved.with(Options.NEVER_NULL, position, true);
            }
        }
        return resolved;
    }

    @Override
    public Target overloadFor(List<List<@Nullable Object>> rows) {
        requireFixedScalars("An example");
        return plan(calls().get(0));
    }

    @Override
    public List<Target> overloads() {
        if (options.find(Options.REFERENCE).isPresent()) {
            requireFixedScalars("A reference");
        }
        List<Target> targets = new ArrayList<>();
        List<AssertionError> rejections = new ArrayList<>();
        for (ProcessCall call : calls()) {
            try {
                targets.add(plan(call));
            } catch (AssertionError rejected) {
                rejections.add(rejected);
            }
        }
        // A type inference may turn down some of the values that were guessed.
        if (targets.isEmpty()
                || (!rejections.isEmpty()
                        && calls().get(0).scalars.stream().noneMatch(scalar -> scalar.isGuessed))) {
            throw rejections.get(0);
        }
        return targets;
    }

    @Override
    Target overload(Signature signature, String name) {
        return new ProcessTarget(this, signature, name);
    }

    @Override
    public List<String> argumentNames() {
        return declared.stream().map(StaticArgument::getName).collect(toList());
    }

    @Override
    public boolean isDeterministic() {
        return ((UserDefinedFunction) prototype()).isDeterministic();
    }

    private List<StaticArgument> validate() {
        try {
            TypeInference inference =
                    new CallInference((UserDefinedFunction) original(), types).typeInference();
            SystemTypeInference.of(((UserDefinedFunction) prototype()).getKind(), inference);
            return inference.getStaticArguments().orElseThrow();
        } catch (RuntimeException e) {
            throw Rejection.of(name(), e);
        }
    }

    @Override
    public List<ProcessCall> calls() {
        if (calls != null) {
            return calls;
        }
        List<StaticArgument> tableArguments =
                declared.stream()
                        .filter(argument -> argument.is(StaticArgumentTrait.TABLE))
                        .collect(toList());
        if (tableArguments.isEmpty()
                || declared.stream().anyMatch(argument -> argument.is(StaticArgumentTrait.MODEL))) {
            throw new NothingToRun(
                    name()
                            + (tableArguments.isEmpty() ? " takes no table" : " takes a model")
                            + ", so the laws have no rows for it. Test it in a query, with SqlExtension.");
        }
        for (String table : options.get(Options.COLUMNS).keySet()) {
            if (table.isEmpty()
                    ? tableArguments.size() > 1
                    : tableArguments.stream()
                            .noneMatch(argument -> argument.getName().equals(table))) {
                throw new IllegalArgumentException(
                        "Name one of the tables of "
                                + name()
                                + " in withColumnsOf: "
                                + tableArguments.stream()
                                        .map(StaticArgument::getName)
                                        .collect(joining(", "))
                                + ".");
            }
        }
        ScalarChoices scalars = new ScalarChoices(code(), options);
        declared.stream()
                .filter(argument -> argument.is(StaticArgumentTrait.SCALAR))
                .forEach(argument -> scalars.add(argument, usesOf(argument)));
        TableChoices choices = new TableChoices(name(), options, types);
        tableArguments.forEach(
                argument ->
                        choices.add(
                                argument,
                                () -> new RowReads(code(), usesOf(argument), declaredOutput()),
                                scalars.columnsNamed()));
        boolean requiresTime =
                tableArguments.stream()
                        .anyMatch(argument -> argument.is(StaticArgumentTrait.REQUIRE_ON_TIME));
        List<TableArgument> tables =
                choices.choose(requiresTime || code().callTo(USES_TIME).isPresent());
        // Flink has no on_time for a function that takes or makes updates.
        boolean onTime =
                requiresTime
                        || (!(prototype() instanceof ChangelogFunction)
                                && tables.stream()
                                        .allMatch(
                                                table ->
                                                        table.time().isPresent()
                                                                && !table.takesUpdates));
        calls =
                scalars.combinations().stream()
                        .map(
                                values ->
                                        new ProcessCall(
                                                tables,
                                                values,
                                                onTime,
                                                options.find(Options.KEY).isEmpty()))
                        .collect(toList());
        return calls;
    }

    /** Empty if it depends on the call. */
    private List<DataType> declaredOutput() {
        return watchdog()
                .stage(
                        SignatureSearch.STAGE,
                        () ->
                                new CallInference((UserDefinedFunction) original(), types)
                                        .fixedResult()
                                        .map(DataType::getFieldDataTypes)
                                        .orElse(List.of()));
    }

    /** The arguments are the last parameters of {@code eval}, after the context and the state. */
    private Set<DataFlow.Use> usesOf(StaticArgument argument) {
        return code().graph()
                .methodsOf(code().name())
                .filter(method -> method.node.name.equals("eval") && method.is(Opcodes.ACC_PUBLIC))
                .flatMap(
                        method ->
                                code()
                                        .flow()
                                        .spread(
                                                method,
                                                Type.getArgumentCount(method.node.desc)
                                                        - declared.size()
                                                        + declared.indexOf(argument)
                                                        + 1)
                                        .uses
                                        .stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    private Set<Integer> positionsOf(ProcessCall call, String name) {
        Set<Integer> positions = call.positionsOf(name);
        if (positions.contains(ProcessCall.TIME)) {
            throw new IllegalArgumentException(
                    name
                            + " is the time of each row, which the laws choose themselves. It is never NULL.");
        } else if (positions.isEmpty()
                && call.scalars.stream().noneMatch(scalar -> scalar.name.equals(name))) {
            throw new IllegalArgumentException(
                    name()
                            + " has no column and no argument '"
                            + name
                            + "'. It is called with "
                            + call
                            + ".");
        }
        return positions;
    }

    private void requireFixedScalars(String what) {
        for (ScalarArgument scalar : calls().get(0).scalars) {
            if (scalar.isGuessed
                    || calls().stream()
                            .flatMap(call -> call.scalars.stream())
                            .anyMatch(
                                    other ->
                                            other.name.equals(scalar.name)
                                                    && !Objects.equals(
                                                            other.value, scalar.value))) {
                throw new IllegalArgumentException(
                        what
                                + " holds for one value of each scalar argument. Add .withConstant("
                                + JavaSource.of(scalar.name)
                                + ", ...).");
            }
        }
    }

    private Target plan(ProcessCall call) {
        Object function = original();
        ProcessCall planned;
        DataType result;
        try {
            planned =
                    watchdog()
                            .call("Flink's planner", null, () -> ProcessQuery.plan(call, function));
            result =
                    watchdog()
                            .call(
                                    "Flink's planner",
                                    null,
                                    () -> new ProcessPlan(planned, classLoader()).resultType());
        } catch (FunctionFailure failure) {
            AssertionError rejection =
                    Rejection.of(name(), "it cannot be called with " + call, failure.thrown());
            boolean infersItself =
                    code().graph()
                            .methodsOf(code().name())
                            .anyMatch(
                                    method ->
                                            method.node.name.equals("getTypeInference")
                                                    && code().isOwn(method.owner.name));
            throw infersItself
                    ? new Inconclusive(
                            rejection.getMessage()
                                    + "\n\nIts type inference may ask for another call. Give that with withColumns, withKey and withConstant.",
                            failure.thrown())
                    : rejection;
        }
        List<ConvertedType> fields =
                call.stepTypes().stream()
                        .map(type -> new ConvertedType(type, classLoader()))
                        .collect(toList());
        String scalars =
                call.scalars.stream()
                        .map(ScalarArgument::toString)
                        .collect(joining(", ", "(", ")"));
        return overload(
                new Signature(fields, new ConvertedType(result, classLoader()), planned),
                name() + (calls().size() == 1 ? "" : scalars));
    }
}
