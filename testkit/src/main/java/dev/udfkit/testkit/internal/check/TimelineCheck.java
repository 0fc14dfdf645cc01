package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.plan.Plans;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Subject;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.laws.Laws;
import dev.udfkit.testkit.internal.laws.example.Changelog;
import dev.udfkit.testkit.internal.laws.example.TimelinePaths;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * An example of a process table function: as it is written, with a restore after every step, and on
 * RocksDB. It ends at the first failure.
 */
final class TimelineCheck {
    private final FunctionCheck check;
    private final ProcessTarget target;
    private final ProcessCall call;
    private final Literals literals;
    private final Scenario scenario;

    TimelineCheck(FunctionCheck check, Subject subject, List<ScriptStep> script) {
        this.check = check;
        this.target = (ProcessTarget) subject.overloadFor(List.of());
        this.call = target.call();
        this.literals = Literals.exact(subject.classLoader());
        if (call.hasSets() && call.hasGuessedKey) {
            throw new IllegalArgumentException(
                    "An example needs the columns of PARTITION BY. Add .withKey(\"...\").");
        }
        this.scenario =
                Changelog.asScenario(
                        script.stream().flatMap(step -> read(step).stream()).collect(toList()));
    }

    void run(Expectation expectation) {
        check.requireComparable(List.of(target));
        Example example = expectation.of(target, scenario);
        check.result.ofExample(example);
        Ledger ledger = check.result.laws;
        ProcessSession session =
                Session.of(target, check.options, List.of()).asProcess().orElseThrow();
        try {
            Search search = check.newSearch(target, null, ledger);
            new TimelinePaths(session, example)
                    .all().stream()
                            .takeWhile(path -> ledger.findings().isEmpty())
                            .forEach(path -> search.check(path, List.of(scenario)));
            if (check.options.find(Options.PLANS).isPresent() && ledger.findings().isEmpty()) {
                new Plans(
                                session,
                                new Laws(session, ledger),
                                check.newSearch(target, null, check.result.plans),
                                check.result.plans)
                        .verify(example);
            }
            example.offerMetrics(
                    () -> {
                        throw new IllegalArgumentException(
                                "The metrics of a process table function show only in a query. Check them with SqlExtension.");
                    });
        } finally {
            session.renew();
        }
        ledger.findings().forEach(finding -> Remedies.offerTolerance(finding, check.options));
    }

    private List<Step> read(ScriptStep step) {
        Struct blank =
                new Struct(Collections.nCopies(call.stepTypes().size(), null))
                        .with(ProcessCall.TIME, ProcessCall.START);
        switch (step.type) {
            case WATERMARK:
                if (!call.hasWatermarks()) {
                    throw new IllegalArgumentException(
                            target.name()
                                    + " has no time column, so it gets no watermark. Name one with withTime(...).");
                }
                return List.of(
                        Timelines.event(ProcessCall.WATERMARK, literals.millis(step.time), blank));
            case CRASH:
                return List.of(Timelines.event(ProcessCall.RESTORE, ProcessCall.START, blank));
            case ELAPSE:
                return List.of(
                        Timelines.event(
                                ProcessCall.ELAPSE, ((Duration) step.time).toMillis(), blank));
            default:
                TableArgument table = tableOf(step);
                return IntStream.range(0, step.rows.size())
                        .mapToObj(
                                i ->
                                        new Step(
                                                step.kinds.get(i),
                                                place(table, step.rows.get(i), blank),
                                                0))
                        .collect(toList());
        }
    }

    private TableArgument tableOf(ScriptStep rows) {
        TableArgument table =
                call.tables.stream()
                        .filter(
                                each ->
                                        rows.table.isEmpty()
                                                ? call.tables.size() == 1
                                                : each.name.equals(rows.table))
                        .findFirst()
                        .orElseThrow(
                                () ->
                                        new IllegalArgumentException(
                                                "Say which table each row is for, with "
                                                        + call.tables.stream()
                                                                .map(
                                                                        each ->
                                                                                TestSource.call(
                                                                                        "into",
                                                                                        each.name))
                                                                .collect(joining(" or "))
                                                        + "."));
        if (!table.takesUpdates && !rows.kinds.equals(List.of(RowKind.INSERT))) {
            throw new IllegalArgumentException(
                    table.name
                            + " of "
                            + target.name()
                            + " does not declare SUPPORT_UPDATES, so give it inserts only.");
        }
        return table;
    }

    private Struct place(TableArgument table, List<@Nullable Object> values, Struct blank) {
        if (values.size() != table.positions.size()) {
            throw new IllegalArgumentException(
                    "("
                            + ValueText.join(values)
                            + ") has "
                            + Report.count(values.size(), "value")
                            + ", but "
                            + table.name
                            + " has the columns "
                            + table.columnsAsSql()
                            + ". withColumns(...) sets them.");
        }
        Struct step = blank.with(ProcessCall.EVENT, call.tables.indexOf(table));
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            int position = table.positions.get(i);
            if (position == ProcessCall.TIME && value == null) {
                throw new IllegalArgumentException(
                        "The time of ("
                                + ValueText.join(values)
                                + ") is NULL, which Flink does not allow.");
            }
            try {
                step =
                        step.with(
                                position,
                                position == ProcessCall.TIME
                                        ? (Object) literals.millis(requireNonNull(value))
                                        : literals.read(value, table.type.getChildren().get(i)));
            } catch (Misfit e) {
                throw new IllegalArgumentException(
                        table.columns().get(i)
                                + ": "
                                + e.getMessage()
                                + ". The columns of "
                                + table.name
                                + " are, in order: "
                                + table.columnsAsSql()
                                + ".",
                        e);
            }
        }
        return step;
    }
}
