package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.process.ProcessPlan;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelinePlayer;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Spans;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.search.Trial;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;

/**
 * The advice on a process table function. Each piece is searched and shrunk as a law is, and only
 * printed.
 */
public final class TimelineAdvice {
    private static final int SCENARIOS = 80;

    /**
     * Growth by less than this in each row is that of a number or a text, and not of a collection.
     */
    private static final double BYTES_PER_ROW = 0.9;

    private final ProcessSession session;
    private final ScenarioGenerator generator;
    private final Ledger ledger;

    public TimelineAdvice(ProcessSession session, ScenarioGenerator generator, Ledger ledger) {
        this.session = session;
        this.generator = generator;
        this.ledger = ledger;
    }

    /** The function writes a finding as a test to paste. */
    public void give(Function<Finding, Optional<String>> test) {
        for (TimelineLaw advice :
                List.of(
                        new ArrivalOrder(session),
                        new LateRows(session),
                        new LeftoverState(session))) {
            ProductionAdvice.give(
                    session.options(),
                    ledger,
                    advice.name(),
                    () ->
                            advice.whyNotApplicable().isPresent()
                                    ? Stream.empty()
                                    : search(advice).stream()
                                            .map(
                                                    found -> {
                                                        test.apply(found).ifPresent(found::note);
                                                        return found.sentence()
                                                                + "\n\n"
                                                                + String.join(
                                                                        "\n\n", found.paragraphs());
                                                    }));
        }
        ProductionAdvice.give(session.options(), ledger, "GrowingState", this::onGrowth);
    }

    private Optional<Finding> search(TimelineLaw advice) {
        Ledger found = new Ledger();
        Search search = new Search(session.target(), generator, found);
        Trial trial = LawTrial.ofAdvice(advice, new Blame(session, found, List.of(advice)));
        search.explore(trial, advice.shape(), advice.scenarios(SCENARIOS), true);
        if (found.findings().isEmpty()) {
            search.replay(trial, advice.shape(), SCENARIOS);
        }
        return found.findings().stream().findFirst();
    }

    /**
     * One key gets different rows, so far apart that every window closes and every TTL passes in a
     * few of them.
     */
    private Stream<String> onGrowth() {
        List<Struct> rows = generator.manyRows();
        ProcessPlan plan = session.process().plan();
        if (rows.isEmpty() || plan.stateTypes().isEmpty()) {
            return Stream.empty();
        }
        long gap = 2 * Collections.max(Spans.of(session.process())) + 1;
        long elapsing =
                plan.timesToLive().values().stream().mapToLong(ttl -> ttl / 4).min().orElse(0);
        int past = rows.size() * 2 / 3;
        try (TimelinePlayer player = session.player(false)) {
            Map<String, Long> before = Map.of();
            for (int i = 0; i < rows.size(); i++) {
                before = i == past ? player.stateSizes() : before;
                Struct row = rows.get(i);
                for (int position : session.call().key()) {
                    row = row.with(position, rows.get(0).get(position));
                }
                List<Step> steps =
                        new ArrayList<>(
                                List.of(
                                        Timelines.at(
                                                ProcessCall.START + i * gap,
                                                new Step(RowKind.INSERT, row, 0)),
                                        Timelines.event(ProcessCall.ELAPSE, elapsing, row)));
                if (session.call().hasWatermarks()) {
                    steps.add(
                            Timelines.event(
                                    ProcessCall.WATERMARK, ProcessCall.START + i * gap, row));
                }
                player.play(new Scenario(steps));
            }
            Map<String, Long> earlier = before;
            return player.stateSizes().entrySet().stream()
                    .filter(
                            now ->
                                    player.run.cutAt().isEmpty()
                                            && earlier.getOrDefault(now.getKey(), 0L)
                                                    >= BYTES_PER_ROW * past
                                            && now.getValue()
                                                            - earlier.getOrDefault(now.getKey(), 0L)
                                                    >= BYTES_PER_ROW * (rows.size() - past))
                    .map(
                            now ->
                                    String.format(
                                            Locale.ROOT,
                                            "One key's state grows with every row: %s holds %,d bytes after %,d rows, and %,d after %,d.\nBound it, or drop what is old. A TTL frees a view's entries one by one, but other state only as a whole. %s",
                                            now.getKey(),
                                            earlier.get(now.getKey()),
                                            past,
                                            now.getValue(),
                                            rows.size(),
                                            Manual.see("laws.md#growingstate")));
        } catch (FunctionFailure forTheLaws) {
            return Stream.empty();
        }
    }
}
