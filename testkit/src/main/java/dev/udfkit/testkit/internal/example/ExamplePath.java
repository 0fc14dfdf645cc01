package dev.udfkit.testkit.internal.example;

import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.function.LocalContext;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.law.AccumulatorSerialization;
import dev.udfkit.testkit.internal.law.DataViews;
import dev.udfkit.testkit.internal.law.Merge;
import dev.udfkit.testkit.internal.law.MergeLeavesOtherSide;
import dev.udfkit.testkit.internal.law.Retraction;
import dev.udfkit.testkit.internal.law.RetractionBeforeMerge;
import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.CallSession;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.run.Example;
import dev.udfkit.testkit.internal.run.Finding;
import dev.udfkit.testkit.internal.run.Judge;
import dev.udfkit.testkit.internal.run.Trial;
import dev.udfkit.testkit.internal.run.Verdict;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One of the ways in which Flink can take a function through an example, run in memory. */
public final class ExamplePath implements Trial {
    private static final int MOST_CUTS = 16;

    /** Each path takes a pass over the rows, so a larger example gets fewer. */
    private static final int LARGE = 1000;

    private final Session<?> session;
    private final Example example;

    /** Completes "gives a wrong result". Empty for a call. */
    private final String title;

    private final Supplier<Verdict> steps;

    private ExamplePath(
            Session<?> session, Example example, String title, Supplier<Verdict> steps) {
        this.session = session;
        this.example = example;
        this.title = title;
        this.steps = steps;
    }

    /** The simplest path, which tells whether the example's expectation is the function's. */
    public static ExamplePath plain(Session<?> session, Example example) {
        Scenario rows = example.scenario();
        boolean call = session instanceof CallSession;
        String title =
                call ? "" : rows.hasRetractions() ? " for the rows that remain" : " for these rows";
        return new ExamplePath(
                session,
                example,
                title,
                () -> {
                    Object actual =
                            call
                                    ? ((CallSession) session).answer(rows.addedRows().get(0))
                                    : session.plain(rows);
                    return example.fails()
                            ? Verdict.wrong(new Words("an exception"), "", actual)
                            : new Judge(session).meets(example.result(), actual);
                });
    }

    /** Every change once, on an instance of its own, for the metrics. */
    public static Metrics onePass(AggregateSession session, Scenario rows) {
        session.renew();
        session.filledLane("accumulator", Storage.OBJECT, rows.steps()).read();
        return session.context().metrics();
    }

    /** The other paths, as far as the function's methods and the test allow. GROUP BY is first. */
    public static List<ExamplePath> of(AggregateSession session, Example example) {
        Paths paths = new Paths(session, example.scenario());
        Map<String, Supplier<Lane>> all = new LinkedHashMap<>();
        Aggregate aggregate = session.aggregate();
        Predicate<Class<?>> holds = law -> !session.options().ignores(law);
        int survivors = example.scenario().survivors().size();
        boolean merges = session.abilities().merges() && holds.test(Merge.class);
        all.put(
                aggregate.isSql() ? "in a streaming GROUP BY on heap" : "in a window",
                () -> paths.groupBy(aggregate.isSql() ? Storage.HEAP : Storage.OBJECT));
        if (aggregate.isSql()
                && holds.test(DataViews.class)
                && holds.test(AccumulatorSerialization.class)) {
            all.put("in a streaming GROUP BY on RocksDB", () -> paths.groupBy(Storage.ROCKSDB));
        }
        if (session.abilities().retracts()
                && holds.test(Retraction.class)
                && !aggregate.emitsUpdates()
                && survivors > 0) {
            all.put("when a row is retracted and comes again", paths::retractFirst);
        }
        if (merges && aggregate.kind() == Kind.AGGREGATE) {
            int[][] sizes =
                    survivors > LARGE
                            ? new int[][] {{2, 3}}
                            : new int[][] {{1, 1}, {2, 2}, {1, 2}, {3, 3}, {1, 3}, {2, 3}};
            for (int[] size : sizes) {
                all.put(
                        "in two-phase aggregation with bundles of "
                                + size[1]
                                + (size[0] == size[1] ? "" : " after one of " + size[0]),
                        () ->
                                paths.twoPhases(
                                        size[0], size[1], holds.test(RetractionBeforeMerge.class)));
            }
        }
        int stride = survivors > LARGE ? survivors : 1 + survivors / MOST_CUTS;
        for (int i = survivors > LARGE ? survivors / 2 : 1; merges && i < survivors; i += stride) {
            int cut = i;
            all.put("when two sessions merge after row " + cut, () -> paths.sessions(cut));
            if (aggregate.isSql() && holds.test(MergeLeavesOtherSide.class)) {
                all.put(
                        "in a HOP window with a slice ending after row " + cut,
                        () -> paths.hop(cut));
            }
            if (aggregate.isSql()) {
                all.put("in batch with a split after row " + cut, () -> paths.batch(cut));
            }
        }
        List<ExamplePath> list = new ArrayList<>();
        all.forEach(
                (title, lane) ->
                        list.add(
                                new ExamplePath(
                                        session,
                                        example,
                                        " " + title,
                                        () -> {
                                            Object actual = lane.get().value();
                                            return example.fails()
                                                    ? Verdict.wrong(
                                                            new Words("an exception"), "", actual)
                                                    : paths.takeChangedResult()
                                                            .map(Verdict::wrong)
                                                            .orElseGet(
                                                                    () ->
                                                                            new Judge(session)
                                                                                    .meets(
                                                                                            example
                                                                                                    .result(),
                                                                                            actual,
                                                                                            example
                                                                                                    .scenario()));
                                        })));
        return list;
    }

    @Override
    public String name() {
        return "";
    }

    @Override
    public List<Verdict> run(List<Scenario> scenarios) {
        session.newTrace();
        Verdict verdict;
        try {
            verdict = steps.get();
        } catch (FunctionFailure failure) {
            boolean expected =
                    example.fails() && failure.problem() == FunctionFailure.Problem.THREW;
            verdict =
                    expected ? example.threwAsExpected(failure.thrown()) : Verdict.crashed(failure);
        }
        return List.of(verdict.fails() ? Verdict.of(finding(verdict)) : verdict);
    }

    @Override
    public int shrinkRounds(Finding finding) {
        return 0;
    }

    @Override
    public Finding hung(Scenario scenario, FunctionFailure failure) {
        return finding(Verdict.crashed(failure));
    }

    private Finding finding(Verdict verdict) {
        String wrong = (example.fails() ? "does not throw" : "gives a wrong result") + title + ".";
        Finding finding = Finding.of("", session.target().name(), verdict, wrong);
        if (verdict.failure().isPresent()) {
            finding.fact("path", title.strip())
                    .note(LocalContext.advise(session.context().missingSettings()));
        } else if (session instanceof CallSession) {
            finding.fact("call", "eval" + example.scenario().addedRows().get(0));
        }
        return session instanceof CallSession
                ? finding
                : finding.fact("rows", example.scenario())
                        .shownBy(example.scenario(), session.trace());
    }
}
