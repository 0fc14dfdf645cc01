package dev.udfkit.testkit.internal.laws.example;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.search.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of the ways in which Flink can take a function through an example, run in memory. */
public final class ExamplePath implements Trial {

    private final Session<?> session;
    private final Example example;

    /** Completes "gives a wrong result". Empty for a call. */
    private final String title;

    private final Supplier<Verdict> attempt;

    ExamplePath(Session<?> session, Example example, String title, Supplier<Verdict> attempt) {
        this.session = session;
        this.example = example;
        this.title = title;
        this.attempt = attempt;
    }

    private ExamplePath(
            Session<?> session,
            Example example,
            String title,
            Supplier<@Nullable Object> result,
            Function<@Nullable Object, Verdict> judge) {
        this(
                session,
                example,
                title,
                () -> {
                    Object actual = result.get();
                    return example.fails() ? Example.didNotThrow(actual) : judge.apply(actual);
                });
    }

    /** The simplest path, which tells whether the example's expectation is the function's. */
    public static ExamplePath plain(Session<?> session, Example example) {
        Scenario rows = example.scenario();
        Function<@Nullable Object, Verdict> judge =
                actual -> new Judge(session).meets(example.result(), actual);
        if (!session.takesGroups()) {
            return new ExamplePath(
                    session,
                    example,
                    "",
                    () ->
                            session.match(
                                    calls -> calls.lastAnswer(rows.addedRows().get(0)),
                                    aggregate -> aggregate.plain(rows),
                                    process -> process.plain(rows)),
                    judge);
        }
        String title = rows.hasRetractions() ? " for the rows that remain" : " for these rows";
        return new ExamplePath(session, example, title, () -> session.plain(rows), judge);
    }

    /** Every change once, on an instance of its own, for the metrics. */
    public static Metrics onePass(AggregateSession session, Scenario rows) {
        session.renew();
        session.filledAccumulation("accumulator", Storage.OBJECT, rows.steps()).read();
        return session.context().metrics();
    }

    /** The other paths, as far as the function's methods and the test allow. GROUP BY is first. */
    public static List<ExamplePath> of(AggregateSession session, Example example) {
        Paths paths = new Paths(session, example.scenario());
        Function<@Nullable Object, Verdict> judge =
                actual ->
                        paths.changedResult()
                                .map(Verdict::wrong)
                                .orElseGet(
                                        () ->
                                                new Judge(session)
                                                        .meets(
                                                                example.result(),
                                                                actual,
                                                                example.scenario()));
        List<ExamplePath> list = new ArrayList<>();
        paths.byTitle()
                .forEach(
                        (title, accumulation) ->
                                list.add(
                                        new ExamplePath(
                                                session,
                                                example,
                                                " " + title,
                                                () -> accumulation.get().value(),
                                                judge)));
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
            verdict = attempt.get();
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
            // A function that lacks a setting throws. One that hangs has had its default.
            boolean threw = verdict.failure().get().problem() == FunctionFailure.Problem.THREW;
            finding.fact("path", title.strip())
                    .note(threw ? LocalContext.advise(session.context().missingSettings()) : "");
        } else if (!session.takesGroups()) {
            finding.fact("call", "eval" + example.scenario().addedRows().get(0));
        }
        if (session.asAggregate().isPresent()) {
            finding.fact("rows", example.scenario());
        }
        return session.takesGroups()
                ? finding.shownBy(example.scenario(), session.trace())
                : finding;
    }
}
