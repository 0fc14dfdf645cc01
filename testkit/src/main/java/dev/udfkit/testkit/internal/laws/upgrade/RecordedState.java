package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.types.RowKind;

/**
 * The state that one version of an overload has stored, and what that version made of it. It names
 * no class of the user's.
 */
public final class RecordedState {
    /** Empty if that is not known. */
    final String flink;

    final String arguments;
    final Map<String, String> fields = new LinkedHashMap<>();
    final Map<String, String> rawFields = new LinkedHashMap<>();
    final List<Group> groups = new ArrayList<>();

    RecordedState(String flink, String arguments) {
        this.flink = flink;
        this.arguments = arguments;
    }

    public String arguments() {
        return arguments;
    }

    /**
     * The same state, with its rows in the argument types of another version. Groups whose rows do
     * not fit those keep only their state.
     */
    RecordedState forArguments(String others, UnaryOperator<List<StoredStep>> convert) {
        RecordedState converted = new RecordedState(flink, others);
        converted.fields.putAll(fields);
        converted.rawFields.putAll(rawFields);
        for (Group group : groups) {
            Group copy = new Group(group.rows, group.state, convert.apply(group.before));
            for (Sequel sequel : group.sequels) {
                List<StoredStep> steps = convert.apply(sequel.steps);
                if (steps.size() == sequel.steps.size()) {
                    copy.sequels.add(new Sequel(sequel.name, steps, sequel.result));
                }
            }
            converted.groups.add(copy);
        }
        return converted;
    }

    public boolean hasGroups() {
        return !groups.isEmpty();
    }

    /** One accumulator, or one savepoint of a process table function. */
    static final class Group {
        /** The rows behind it, for people. */
        final String rows;

        final Bytes state;

        /** The same rows. Format 1 has none. */
        final List<StoredStep> before;

        final List<Sequel> sequels = new ArrayList<>();

        Group(String rows, Bytes state, List<StoredStep> before) {
            this.rows = rows;
            this.state = state;
            this.before = before;
        }
    }

    /** One way to go on from the restored state, and the recorded version's result. */
    static final class Sequel {
        final String name;
        final List<StoredStep> steps;
        final String result;

        Sequel(String name, List<StoredStep> steps, String result) {
            this.name = name;
            this.steps = steps;
            this.result = result;
        }
    }

    /** A step with its arguments in Flink's formats. */
    static final class StoredStep {
        final RowKind kind;
        final List<Bytes> values;

        StoredStep(RowKind kind, List<Bytes> values) {
            this.kind = kind;
            this.values = values;
        }

        static List<StoredStep> of(List<Step> steps, Signature signature) {
            List<ConvertedType> types = signature.arguments();
            return steps.stream()
                    .map(
                            step ->
                                    new StoredStep(
                                            step.kind(),
                                            IntStream.range(0, types.size())
                                                    .mapToObj(
                                                            i ->
                                                                    new Bytes(
                                                                            types.get(i)
                                                                                    .serialize(
                                                                                            step.row()
                                                                                                    .get(
                                                                                                            i))))
                                                    .collect(toList())))
                    .collect(toList());
        }

        static List<Step> read(List<StoredStep> steps, Signature signature) {
            List<ConvertedType> types = signature.arguments();
            return steps.stream()
                    .map(
                            step ->
                                    new Step(
                                            step.kind,
                                            new Struct(
                                                    IntStream.range(0, types.size())
                                                            .mapToObj(
                                                                    i ->
                                                                            types.get(i)
                                                                                    .deserialize(
                                                                                            step.values
                                                                                                    .get(
                                                                                                            i)
                                                                                                    .toArray()))
                                                            .collect(toList())),
                                            0))
                    .collect(toList());
        }
    }
}
