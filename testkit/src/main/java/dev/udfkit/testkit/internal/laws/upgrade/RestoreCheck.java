package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.KryoFields;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.text.Report;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Whether today's version of one overload can go on from recorded state, to the result that it
 * gives without a restore.
 */
public final class RestoreCheck {
    private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+(E-?\\d+)?");
    private static final MathContext DIGITS_COMPARED = new MathContext(9);
    private static final int GROUPS_ON_ROCKSDB = 2;
    private static final int LONGEST_LIST = 600;

    private final Recorder recorder;
    private final RecordedState recorded;
    private final RecordedState current;
    private final String source;
    private final boolean isOfARelease;
    private final Session<?> session;

    /**
     * @param source completes "cannot restore the state"
     * @param isOfARelease whether changed results are reported elsewhere. Otherwise each must also
     *     be the one that the recorded version gave.
     */
    public RestoreCheck(
            Recorder recorder, RecordedState recorded, String source, boolean isOfARelease) {
        this.isOfARelease = isOfARelease;
        this.recorder = recorder;
        this.recorded = recorded;
        this.current = recorder.describe();
        this.source = source;
        this.session = recorder.session;
    }

    public boolean takesTheSameArguments() {
        return current.arguments.equals(recorded.arguments)
                && !(isFromFlink1() && current.arguments.contains("RAW "));
    }

    private boolean isFromFlink1() {
        return recorded.flink.startsWith("1.") && !current.flink.startsWith("1.");
    }

    public Optional<Finding> run() {
        List<String> changes = StateLayout.differences(recorded.fields, current.fields);
        if (!changes.isEmpty() && recorder.needsTheSameFields()) {
            return Optional.of(
                    Finding.of(
                            failure(
                                    "Flink rejects a savepoint whose accumulator has another type.",
                                    changes)));
        }
        List<String> byKryo =
                recorded.fields.entrySet().stream()
                        .filter(field -> field.getValue().startsWith("RAW ") && isByKryo())
                        .map(field -> field.getKey() + " is " + field.getValue())
                        .collect(toList());
        if (isFromFlink1() && !byKryo.isEmpty()) {
            return Optional.of(
                    Finding.of(
                            failure(
                                    "Flink "
                                            + current.flink
                                            + " does not read what Kryo wrote on Flink "
                                            + recorded.flink
                                            + ". Flink has changed, not the function.",
                                    byKryo)));
        }
        changes.addAll(StateLayout.differences(recorded.rawFields, current.rawFields));
        for (int i = 0; i < recorded.groups.size(); i++) {
            RecordedState.Group group = recorded.groups.get(i);
            for (RecordedState.Sequel sequel : group.sequels) {
                if (!sequel.steps.isEmpty() && !takesTheSameArguments()) {
                    continue;
                }
                Optional<Finding> found =
                        verify(
                                group,
                                sequel,
                                changes,
                                i < GROUPS_ON_ROCKSDB && !recorder.needsTheSameFields());
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Finding> verify(
            RecordedState.Group group,
            RecordedState.Sequel sequel,
            List<String> changes,
            boolean alsoOnRocksDb) {
        List<Step> steps = RecordedState.StoredStep.read(sequel.steps, session.signature());
        String rows =
                group.rows
                        + (steps.isEmpty()
                                ? ""
                                : ", then "
                                        + (sequel.name.equals(Recorder.MORE_ROWS)
                                                ? describe(steps)
                                                : sequel.name + " of the first"));
        List<Step> before =
                takesTheSameArguments()
                        ? RecordedState.StoredStep.read(group.before, session.signature())
                        : List.of();
        Supplier<@Nullable Object> onItsOwn =
                () -> recorder.goOn(recorder.store(before), steps, false);
        Object own = null;
        try {
            session.newTrace();
            own = before.isEmpty() ? null : onItsOwn.get();
        } catch (FunctionFailure withoutAnyRestore) {
            return isOfARelease
                    ? Optional.empty()
                    : Optional.of(thrown(withoutAnyRestore, changes, rows));
        }
        Object restored;
        try {
            restored = recorder.goOn(group.state.toArray(), steps, false);
            if (alsoOnRocksDb) {
                Object unused = recorder.goOn(group.state.toArray(), steps, true);
            }
        } catch (FunctionFailure failure) {
            return Optional.of(thrown(failure, changes, rows));
        }
        if (!isOfARelease && !isAsRecorded(sequel.result, Recorder.text(restored))) {
            return Optional.of(
                    Finding.of(
                            failure(
                                            "it reads another result from it, and Flink would not notice.",
                                            changes)
                                    .fact("rows", rows)
                                    .fact("recorded", sequel.result)
                                    .fact("but is", Recorder.text(restored))));
        }
        Judge judge = new Judge(session);
        Scenario all =
                new Scenario(Stream.concat(before.stream(), steps.stream()).collect(toList()));
        // A function that draws on the clock or on chance has no one right result.
        if (!before.isEmpty()
                && judge.agrees(own, "", restored, all).fails()
                && judge.agrees(own, "", onItsOwn.get(), all).passes()) {
            return Optional.of(
                    Finding.of(
                            failure(
                                            "it goes on to a wrong result, and Flink would not notice.",
                                            changes)
                                    .fact("rows", rows)
                                    .fact(
                                            "expected",
                                            Recorder.text(own)
                                                    + " (had this version stored the state)")
                                    .fact("but was", Recorder.text(restored))));
        }
        return Optional.empty();
    }

    private boolean isByKryo() {
        return session.asAggregate().isPresent()
                && !KryoFields.of(session.signature().accumulator()).isEmpty();
    }

    private String describe(List<Step> steps) {
        return session.asProcess()
                .map(
                        process ->
                                steps.stream()
                                        .map(process.timelines()::describe)
                                        .collect(joining(", ")))
                .orElseGet(() -> new Scenario(steps).toString());
    }

    /** A new way to compute a floating-point result may change its last digits. */
    private boolean isAsRecorded(String then, String now) {
        return session.signature().result().hasFloatingPoint()
                ? rounded(then).equals(rounded(now))
                : then.equals(now);
    }

    private static String rounded(String text) {
        return FRACTION.matcher(text)
                .replaceAll(
                        number ->
                                new BigDecimal(number.group())
                                        .round(DIGITS_COMPARED)
                                        .stripTrailingZeros()
                                        .toString());
    }

    private Finding thrown(FunctionFailure failure, List<String> changes, String rows) {
        boolean isRejected =
                failure.method().equals("the restore") && !recorder.needsTheSameFields();
        return Finding.of(
                        (isRejected
                                ? failure("Flink rejects the savepoint.", changes)
                                : failure("it " + failure.describe(), changes).fact("rows", rows)))
                .throwing(failure.thrown())
                .ranked(Grade.WRONG);
    }

    private Report failure(String reason, List<String> changes) {
        String headline =
                session.target().subject().name()
                        + " cannot restore the state "
                        + source
                        + ": "
                        + reason;
        // A release note has one line for it.
        return isOfARelease
                ? new Report(
                        headline
                                + (changes.isEmpty()
                                        ? ""
                                        : " "
                                                + StringUtils.abbreviate(
                                                        String.join(". ", changes), LONGEST_LIST)
                                                + "."))
                : new Report(headline)
                        .paragraph(
                                changes.stream()
                                        .map(change -> "  " + change)
                                        .collect(joining("\n")));
    }
}
