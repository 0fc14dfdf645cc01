package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.core.flink.FlinkVersions;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.value.Bag;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The output for several keys is that of each key alone. With row semantics, that holds for each
 * row.
 */
public final class IndependentKeys extends TimelineLaw {
    private static final Pattern CLEARS_ALL_TIMERS =
            Pattern.compile(
                    "org/apache/flink/table/functions/ProcessTableFunction\\$\\w+\\.clearAll(Timers)?\\(");
    private static final Pattern SETS_AN_UNNAMED_TIMER =
            Pattern.compile(
                    "org/apache/flink/table/functions/ProcessTableFunction\\$TimeContext\\.registerOnTime\\(Ljava/lang/Object;\\)");

    IndependentKeys(ProcessSession session) {
        super(
                session,
                session.call().hasSets()
                        ? "lets one key's rows change another key's output."
                        : "lets one row change another row's output.",
                (session.call().hasSets()
                                ? "One instance serves many keys, and which of them meet depends on the parallelism.\nKeep what belongs to a key in a @StateHint argument, not in a field."
                                : "With row semantics any instance may get any row. To remember rows, take a SET_SEMANTIC_TABLE\nand keep them in a @StateHint argument, not in a field.")
                        + flinksShare(session.code()));
    }

    private static String flinksShare(FunctionCode code) {
        return code.callTo(CLEARS_ALL_TIMERS)
                .filter(
                        site ->
                                code.callTo(SETS_AN_UNNAMED_TIMER).isPresent()
                                        && FlinkVersions.hasKnownFaults())
                .map(
                        site ->
                                "\nOr it is "
                                        + site
                                        + ": while other keys have unnamed timers, Flink clears their timers\nand state instead. Give the timers names, or use clearAllState and clearTimer.")
                .orElse("");
    }

    @Override
    Verdict verify(Scenario scenario) {
        List<Scenario> alone = timelines.byKey(scenario);
        if (alone.size() < 2) {
            return Verdict.undecided("it has only one key");
        }
        return compare(
                () -> {
                    Bag all = new Bag();
                    alone.stream()
                            .map(this::plainly)
                            .forEach(
                                    part -> {
                                        part.rows().forEach(all::add);
                                        part.strayRetractions().forEach(all::retract);
                                    });
                    return all;
                },
                session.call().hasSets() ? "each key alone" : "each row alone",
                () -> plainly(scenario),
                scenario);
    }

    @Override
    int largeGroups() {
        return session.call().hasSets() ? 1 : 0;
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(session.call().hasSets() ? 24 : 6);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                !session.call().hasSets() || !session.call().key().isEmpty(),
                "it is called without PARTITION BY");
    }
}
