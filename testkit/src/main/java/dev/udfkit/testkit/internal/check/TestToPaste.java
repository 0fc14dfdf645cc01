package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.JavaSource;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.IndependentGroups;
import dev.udfkit.testkit.internal.laws.NullArguments;
import dev.udfkit.testkit.internal.laws.Reference;
import dev.udfkit.testkit.internal.laws.ValidInput;
import dev.udfkit.testkit.internal.laws.example.ExamplePath;
import dev.udfkit.testkit.internal.laws.threads.Sharing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes a finding as a test that holds its input, and fails until the function is mended. */
final class TestToPaste {
    private static final int LONGEST = 40;

    private final Rerun rerun;
    private final Target target;
    private final Options options;
    private final TestSource source;

    TestToPaste(Rerun rerun, Options options) {
        this.rerun = rerun;
        this.target = rerun.overload.target();
        this.options = options;
        this.source = new TestSource(target, options);
    }

    /** Empty unless it can be written. Only with {@code mayRun} is the function called for it. */
    Optional<String> of(Finding finding, boolean mayRun) {
        Scenario scenario = finding.scenario();
        if (target instanceof ProcessTarget) {
            return new TimelineSource((ProcessTarget) target, options).of(finding);
        } else if (options.find(Options.LOOKUP_ROW).isPresent()
                || scenario.size() > LONGEST
                || !JavaSource.canShow(scenario.addedRows())) {
            return Optional.empty();
        }
        Optional<String> example =
                mayRun ? withItsResult(finding).map(source::example) : Optional.empty();
        return example.or(() -> withoutAResult(finding, mayRun).map(source::example))
                .or(
                        () ->
                                Optional.of(scenario)
                                        .filter(
                                                rows ->
                                                        rows.size() > 0
                                                                && failsOnItsValues(
                                                                        finding, mayRun))
                                        .map(source::lawsOn))
                .map(test -> source.withImports(List.of(test)));
    }

    /** Nobody but a reference knows the right answer to a call that goes wrong. */
    private Optional<Example> withItsResult(Finding finding) {
        Scenario scenario = finding.scenario();
        // The plain result may be the wrong one of the two.
        boolean isKnown =
                finding.mismatch().isPresent()
                        && (finding.isOf(Reference.class) || finding.isOf(DataViews.class));
        if (scenario.size() == 0
                || (!target.kind().aggregates() && (!isKnown || scenario.size() > 1))
                || (finding.isOf(IndependentGroups.class)
                        && Sharing.hasStaticState(target.subject().code()))) {
            return Optional.empty();
        }
        return failing(
                        session ->
                                Example.giving(
                                        scenario,
                                        isKnown
                                                ? finding.mismatch().orElseThrow().expected()
                                                : session.plain(scenario)))
                .filter(example -> JavaSource.canShow(example.result()));
    }

    private Optional<Example> withoutAResult(Finding finding, boolean mayRun) {
        Example example = Example.succeeding(finding.scenario());
        if (finding.failure().filter(failure -> !failure.isOverflow()).isEmpty()
                || (!target.kind().aggregates() && finding.scenario().size() != 1)) {
            return Optional.empty();
        }
        return mayRun
                ? failing(session -> example)
                : Optional.of(example)
                        .filter(
                                unused ->
                                        finding.isOf(ValidInput.class)
                                                || finding.isOf(NullArguments.class));
    }

    private Optional<Example> failing(Function<Session<?>, Example> make) {
        Session<?> session = rerun.overload.newSession(options);
        try {
            Example example = make.apply(session);
            session.renew();
            List<ExamplePath> paths = new ArrayList<>(List.of(ExamplePath.plain(session, example)));
            session.asAggregate()
                    .ifPresent(aggregate -> paths.addAll(ExamplePath.of(aggregate, example)));
            return Optional.of(example)
                    .filter(
                            unused ->
                                    paths.stream()
                                            .anyMatch(
                                                    path ->
                                                            path.run(List.of(example.scenario()))
                                                                    .get(0)
                                                                    .fails()));
        } catch (FunctionFailure noResultToExpect) {
            return Optional.empty();
        } finally {
            session.renew();
        }
    }

    /**
     * What one experiment has shown of a row, it shows again. A search must find it among these
     * values.
     */
    private boolean failsOnItsValues(Finding finding, boolean mayRun) {
        if (!finding.hasSteps()) {
            return true;
        }
        Options held = options;
        for (int position = 0; position < target.signature().arguments().size(); position++) {
            held =
                    held.with(
                            Options.INPUTS,
                            position,
                            Input.of(
                                    Input.Form.VALUES,
                                    TestSource.column(finding.scenario(), position).stream()
                                            .map(
                                                    target.signature().arguments().get(position)
                                                            ::toJava)
                                            .collect(toList())));
        }
        return mayRun && rerun.findsAgain(finding, held);
    }
}
