package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.types.RowKind;

/**
 * A function that emits updates takes back only what it has emitted, and in the way that it
 * declares.
 */
public final class ValidChangelog extends TimelineLaw {
    ValidChangelog(ProcessSession session) {
        super(
                session,
                "emits a changelog that is not valid.",
                "Whatever reads the result applies each change, and keeps wrong rows for ever.\nRetract exactly the row that was emitted, or declare ChangelogMode.upsert(false) and emit no UPDATE_BEFORE.");
    }

    /** State that has expired cannot say what to take back, so no time elapses. */
    @Override
    Verdict verify(Scenario withTtl) {
        Scenario scenario =
                Timelines.without(
                        ProcessCall.ELAPSE, Timelines.without(ProcessCall.RESTORE, withTtl));
        Verdict verdict = verdictOn(session.process(), session.play(scenario, false));
        return verdict.passes() ? verdict : session.aside(() -> excuse(scenario)).orElse(verdict);
    }

    /** For examples too. */
    public static Verdict verdictOn(ProcessTarget target, TimelineRun run) {
        Map<Object, List<Struct>> live = new HashMap<>();
        Set<Object> haveRetracted = new HashSet<>();
        for (int i = 0; i < run.moments.size(); i++) {
            for (Step change : run.moments.get(i).output) {
                Object key = target.keyOfResult(change.row());
                List<Struct> rows = live.computeIfAbsent(key, unused -> new ArrayList<>());
                Verbatim emitted = new Verbatim(change + " in step " + (i + 1));
                if (!change.adds()
                        && !(target.upserts() ? !rows.isEmpty() : rows.remove(change.row()))) {
                    return Verdict.wrong(
                            new Verbatim("a retraction of a row that is there"), "", emitted);
                } else if (change.kind() == RowKind.UPDATE_AFTER
                        && !target.upserts()
                        && !rows.isEmpty()
                        && !haveRetracted.contains(key)) {
                    return Verdict.wrong(
                            new Verbatim("-U" + rows.get(rows.size() - 1)),
                            "as its changelog mode declares",
                            emitted);
                }
                if (target.upserts()) {
                    rows.clear();
                }
                if (change.adds()) {
                    rows.add(change.row());
                } else {
                    haveRetracted.add(key);
                }
            }
        }
        return Verdict.PASSED;
    }

    private Optional<Verdict> excuse(Scenario scenario) {
        if (decodesItsInput(scenario)) {
            return Optional.of(
                    Verdict.undecided(
                            "it takes each change from a row's values, so only real rows make a valid changelog"));
        }
        List<Integer> columns = session.call().hasGuessedKey ? likeAKey() : List.of();
        return Stream.concat(
                        columns.stream().map(List::of),
                        Stream.of(columns).filter(all -> all.size() > 1))
                .filter(key -> retractsRightly(sameWithinEachKey(scenario, key)))
                .findFirst()
                .map(
                        key -> {
                            String names =
                                    key.stream()
                                            .map(session.signature()::label)
                                            .map(JavaSource::of)
                                            .collect(joining(", "));
                            session.assumptions()
                                    .add(
                                            "its changelog is valid only if it is partitioned by "
                                                    + names
                                                    + "; say which key it has with withKey(...)");
                            return Verdict.PASSED;
                        });
    }

    /** A run that takes nothing back is valid, and shows nothing. */
    private boolean retractsRightly(Scenario scenario) {
        TimelineRun run = session.play(scenario, false);
        return verdictOn(session.process(), run).passes()
                && run.moments.stream()
                        .flatMap(moment -> moment.output.stream())
                        .anyMatch(change -> !change.adds());
    }

    /**
     * Some rows alone make it add and others make it retract, and earlier rows have no say in that.
     */
    private boolean decodesItsInput(Scenario scenario) {
        List<Struct> rows =
                Stream.concat(
                                Timelines.keeping(scenario, Timelines::isRow).addedRows().stream(),
                                session.samples().stream())
                        .filter(
                                row ->
                                        session.plainFailure(Scenario.inserting(List.of(row)))
                                                .isEmpty())
                        .collect(toList());
        List<List<RowKind>> alone =
                rows.stream().flatMap(row -> kinds(List.of(row)).stream()).collect(toList());
        Set<Boolean> adds =
                alone.stream()
                        .flatMap(kinds -> kinds.stream().limit(1))
                        .map(kind -> kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER)
                        .collect(toSet());
        return adds.contains(false)
                && (adds.size() == 2 || alone.contains(List.<RowKind>of()))
                && alone.equals(kinds(rows));
    }

    private List<List<RowKind>> kinds(List<Struct> rows) {
        return session.play(Scenario.inserting(rows), false).moments.stream()
                .map(moment -> moment.output.stream().map(Step::kind).collect(toList()))
                .collect(toList());
    }

    /** Any text may be a key, but of the numbers only one with such a name. */
    private List<Integer> likeAKey() {
        return IntStream.range(ProcessCall.FIRST_COLUMN, session.signature().arguments().size())
                .filter(position -> !session.call().key().contains(position))
                .filter(
                        position ->
                                session.signature()
                                                .arguments()
                                                .get(position)
                                                .logicalType()
                                                .is(LogicalTypeFamily.CHARACTER_STRING)
                                        || session.signature()
                                                .label(position)
                                                .toString()
                                                .matches("(?i).*(id|key)"))
                .boxed()
                .collect(toList());
    }

    private Scenario sameWithinEachKey(Scenario scenario, List<Integer> columns) {
        Map<Struct, Struct> first = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        for (Step step : scenario.steps()) {
            Struct row = step.row();
            for (int position : Timelines.isRow(step) ? columns : List.<Integer>of()) {
                row =
                        row.with(
                                position,
                                first.computeIfAbsent(timelines.keyOf(step), key -> step.row())
                                        .get(position));
            }
            steps.add(step.withRow(row));
        }
        return scenario.withSteps(steps);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                !session.process().plan().changelogMode().containsOnly(RowKind.INSERT),
                "it emits only inserts");
    }
}
