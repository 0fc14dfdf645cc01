package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Stores one overload's state, and goes on from state that another version has stored. Its methods
 * throw {@link FunctionFailure}.
 */
public abstract class Recorder {
    static final String RESTORED = "restored";
    static final String MORE_ROWS = "more rows";

    private static final int KEPT_GROUPS = 12;
    private static final int GROUPS = 24;
    private static final int ATTEMPTS = 400;
    private static final int LONGEST = 40;

    final Session<?> session;

    Recorder(Session<?> session) {
        this.session = session;
    }

    /** Empty for a function without state that a savepoint of a query would hold. */
    public static Optional<Recorder> of(Session<?> session) {
        return session.match(
                calls -> Optional.empty(),
                aggregate ->
                        Optional.<Recorder>of(new AccumulatorRecorder(aggregate))
                                .filter(unused -> aggregate.aggregate().isSql()),
                process ->
                        Optional.<Recorder>of(new TimelineRecorder(process))
                                .filter(unused -> process.call().hasSets()));
    }

    /** By the name at which the paths of its fields start. */
    abstract Map<String, LogicalType> stateTypes();

    /** Whether Flink refuses any other list of fields, so that there is no need to try. */
    abstract boolean needsTheSameFields();

    /** The part of a generated scenario that can be recorded. */
    abstract Scenario usable(Scenario scenario);

    abstract byte[] store(List<Step> steps);

    abstract @Nullable Object goOn(byte[] state, List<Step> steps, boolean onRocksDb);

    /** Ways to go on that bring out state which only a later row reads, by their names. */
    abstract Map<String, List<Step>> sequels(List<Step> before, List<Step> after);

    /** The overload's types, without any group. */
    RecordedState describe() {
        Signature signature = session.signature();
        RecordedState recording =
                new RecordedState(
                        EnvironmentInformation.getVersion(),
                        IntStream.range(0, signature.arguments().size())
                                .mapToObj(
                                        position ->
                                                (signature.label(position) instanceof String
                                                                ? signature.label(position) + " "
                                                                : "")
                                                        + String.join(
                                                                " ",
                                                                new StateLayout(
                                                                                "",
                                                                                signature
                                                                                        .arguments()
                                                                                        .get(
                                                                                                position)
                                                                                        .logicalType())
                                                                        .fields()
                                                                        .values()))
                                .collect(joining(", ", "(", ")")));
        stateTypes()
                .forEach(
                        (name, type) -> {
                            StateLayout layout = new StateLayout(name, type);
                            recording.fields.putAll(layout.fields());
                            recording.rawFields.putAll(layout.rawFields());
                        });
        return recording;
    }

    /**
     * Records the scenarios that have reached new code in the search for inputs, all of their rows
     * together, and generated ones with results of their own. It has no group if the function takes
     * none.
     *
     * @param withALargeGroup also one past the last threshold, which is too much for a file
     */
    public RecordedState record(ScenarioGenerator generator, boolean withALargeGroup) {
        RecordedState recording = describe();
        Random random = Seed.randomFor("recording");
        Shape shape = Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(LONGEST);
        List<Scenario> kept =
                generator
                        .kept(random, shape)
                        .map(this::usable)
                        .filter(scenario -> session.plainFailure(scenario).isEmpty())
                        .collect(toCollection(ArrayList::new));
        add(
                recording,
                Scenario.inserting(
                        kept.stream()
                                .filter(scenario -> scenario.size() == 1)
                                .flatMap(scenario -> scenario.addedRows().stream())
                                .limit(LONGEST)
                                .collect(toList())),
                any -> true);
        Collections.reverse(kept);
        kept.stream()
                .filter(scenario -> scenario.size() > 1)
                .limit(KEPT_GROUPS)
                .forEach(scenario -> add(recording, scenario, any -> true));
        generator
                .large(random, shape)
                .limit(withALargeGroup ? 1 : 0)
                .forEach(scenario -> add(recording, usable(scenario), any -> true));
        List<Scenario> generated =
                Stream.generate(() -> usable(generator.next(random, shape)))
                        .limit(session.budget().isSlow() ? GROUPS : ATTEMPTS)
                        .collect(toList());
        Set<@Nullable Object> results = new HashSet<>();
        generated.stream()
                .takeWhile(scenario -> results.size() < KEPT_GROUPS)
                .forEach(scenario -> add(recording, scenario, results::add));
        generated.stream()
                .takeWhile(scenario -> recording.groups.size() < GROUPS)
                .forEach(scenario -> add(recording, scenario, any -> true));
        return recording;
    }

    /** What another version has recorded, with its rows as this one takes them. */
    public RecordedState adopt(
            RecordedState recorded, Recorder writer, Function<Struct, Optional<Struct>> take) {
        String arguments = describe().arguments;
        return arguments.equals(recorded.arguments)
                ? recorded
                : recorded.forArguments(
                        arguments,
                        stored -> {
                            List<Step> steps =
                                    RecordedState.StoredStep.read(
                                                    stored, writer.session.signature())
                                            .stream()
                                            .flatMap(
                                                    step ->
                                                            take
                                                                    .apply(step.row())
                                                                    .map(step::withRow)
                                                                    .stream())
                                            .collect(toList());
                            return steps.size() < stored.size()
                                    ? List.of()
                                    : RecordedState.StoredStep.of(steps, session.signature());
                        });
    }

    private void add(
            RecordedState recording, Scenario scenario, Predicate<@Nullable Object> isWorthIt) {
        List<Step> steps = scenario.steps();
        try {
            session.newTrace();
            if (steps.isEmpty() || !isWorthIt.test(session.plain(scenario))) {
                return;
            }
            // Every other group is stored whole, and the rest halfway.
            int cut = recording.groups.size() % 2 == 0 ? steps.size() : (steps.size() + 1) / 2;
            List<Step> before =
                    steps.subList(
                            0, steps.get(cut - 1).kind() == RowKind.UPDATE_BEFORE ? cut + 1 : cut);
            byte[] state = store(before);
            RecordedState.Group group =
                    new RecordedState.Group(
                            StringUtils.abbreviate(session.describe(new Scenario(before)), 1000),
                            new Bytes(state),
                            RecordedState.StoredStep.of(before, session.signature()));
            sequels(before, steps.subList(before.size(), steps.size()))
                    .forEach(
                            (name, sequel) ->
                                    group.sequels.add(
                                            new RecordedState.Sequel(
                                                    name,
                                                    RecordedState.StoredStep.of(
                                                            sequel, session.signature()),
                                                    text(goOn(state, sequel, false)))));
            recording.groups.add(group);
        } catch (FunctionFailure forTheLaws) {
            // A running job has stored no such state.
        }
    }

    static String text(@Nullable Object result) {
        return ValueText.of(result).replaceAll("\\R", " ").strip();
    }
}
