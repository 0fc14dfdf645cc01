package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.laws.Determinism;
import dev.udfkit.testkit.internal.laws.TimersEnd;
import dev.udfkit.testkit.internal.laws.ValidChangelog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.flink.types.RowKind;

/**
 * Writes a finding about a process table function as an example, with the call that the laws have
 * made.
 */
final class TimelineSource {
    private static final int LONGEST = 40;

    private final ProcessCall call;
    private final Timelines timelines;
    private final TestSource source;

    TimelineSource(ProcessTarget target, Options options) {
        this.call = target.call();
        this.timelines = new Timelines(call);
        this.source = new TestSource(target, options);
    }

    /** Empty unless an example can hold the finding, and would fail. */
    Optional<String> of(Finding finding) {
        Scenario scenario = finding.scenario();
        Optional<Object> expected = expected(finding);
        if (expected.isEmpty()
                || !finding.hasSteps()
                || scenario.size() == 0
                || scenario.size() > LONGEST
                || !JavaSource.canShow(List.of(scenario.addedRows(), expected.get()))) {
            return Optional.empty();
        }
        List<String> calls = settings();
        calls.add(
                ".given("
                        + changes(timelines.withWholeUpdates(scenario)).stream()
                                .map(change -> "\n          " + change)
                                .collect(joining(","))
                        + ")");
        calls.add(source.outcome(expected.get()));
        return Optional.of(source.withImports(List.of(source.chain(calls))));
    }

    private static Optional<Object> expected(Finding finding) {
        if (finding.failure().isPresent()
                || finding.isOf(ValidChangelog.class)
                || finding.isOf(TimersEnd.class)) {
            return Optional.of(Example.ANY);
        }
        // Of two runs that differ by the clock or by chance, neither is the right one.
        return finding.mismatch()
                .filter(found -> !finding.isOf(Determinism.class))
                .map(Mismatch::expected)
                .filter(Bag.class::isInstance);
    }

    private List<String> settings() {
        List<String> calls = new ArrayList<>();
        for (TableArgument table : call.tables) {
            if (table.columnsAre != TableArgument.Provenance.DECLARED) {
                calls.add(
                        call.tables.size() == 1
                                ? TestSource.call("withColumns", table.columnsAsSql())
                                : TestSource.call(
                                        "withColumnsOf", table.name, table.columnsAsSql()));
            }
        }
        if (call.hasSets()) {
            calls.add(
                    TestSource.call(
                            "withKey",
                            call.tables.stream()
                                    .flatMap(table -> table.key.stream())
                                    .distinct()
                                    .toArray()));
        }
        if (call.hasWatermarks()) {
            calls.add(
                    TestSource.call(
                            "withTime",
                            call.tables.stream()
                                    .flatMap(table -> table.time().stream())
                                    .distinct()
                                    .toArray()));
        }
        call.scalars.forEach(
                scalar ->
                        calls.add(
                                ".withConstant("
                                        + JavaSource.of(scalar.name)
                                        + ", "
                                        + JavaSource.of(scalar.value)
                                        + ")"));
        return calls;
    }

    private List<String> changes(List<Step> steps) {
        List<String> changes = new ArrayList<>();
        for (Iterator<Step> each = steps.iterator(); each.hasNext(); ) {
            Step step = each.next();
            if (Timelines.isRow(step)) {
                String change =
                        step.kind() == RowKind.UPDATE_BEFORE
                                ? "update" + values(step) + ".to" + values(each.next())
                                : (step.adds() ? "insert" : "delete") + values(step);
                changes.add(
                        change
                                + (call.tables.size() == 1
                                        ? ""
                                        : TestSource.call("into", timelines.tableOf(step).name)));
            } else if (Timelines.event(step) == ProcessCall.WATERMARK) {
                changes.add(
                        "watermark("
                                + JavaSource.of(Instant.ofEpochMilli(Timelines.time(step)))
                                + ")");
            } else {
                changes.add(
                        Timelines.event(step) == ProcessCall.RESTORE
                                ? "crash()"
                                : "elapse(Duration.parse("
                                        + JavaSource.of(Duration.ofMillis(Timelines.time(step)))
                                        + "))");
            }
        }
        return changes;
    }

    private String values(Step row) {
        return "(" + JavaSource.arguments(timelines.valuesOf(row).fields()) + ")";
    }
}
